// This script steps through a frame. Each step lists its changes to the surfaces: new properties,
// a patch of pixels, or the destruction of a surface.
const element = id => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const steps = data.steps;
const surfaces = new Map(); // number -> properties, canvas, label and button
let applied = -1, listedSteps = [], position = 0, selected = null;

function createElement(tag, properties = {}, ...children) {
  const created = Object.assign(document.createElement(tag), properties);
  created.append(...children);
  return created;
}

function decodePng(png) {
  const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
  return createImageBitmap(new Blob([bytes], { type: "image/png" }));
}

function apply(change) {
  if (change.patch) {
    const [number, x, y, width, height] = change.patch;
    const context = surfaces.get(number).canvas.getContext("2d");
    context.clearRect(x, y, width, height);
    context.drawImage(change.bitmap, x, y);
  } else if (change.surface) {
    const info = change.surface;
    if (!surfaces.has(info.number)) {
      const canvas = createElement("canvas", { className: "clear" }), label = createElement("span");
      const button = createElement("button", { onclick: () => { selected = info.number; show(); } }, canvas, label);
      element("surfaces").append(button);
      surfaces.set(info.number, { canvas, label, button });
    }
    const surface = Object.assign(surfaces.get(info.number), { info });
    surface.label.textContent = `${info.number}: ${info.description}`;
    if (String(info.size) !== String([surface.canvas.width, surface.canvas.height]))
      [surface.canvas.width, surface.canvas.height] = info.size;
  } else {
    surfaces.get(change.destroyed).button.remove();
    surfaces.delete(change.destroyed);
  }
}

function applyStepsUpTo(requested) {
  if (requested < applied) {
    surfaces.clear();
    element("surfaces").replaceChildren();
    applied = -1;
  }
  while (applied < requested)
    steps[++applied].changes.forEach(apply);
}

function paletteOf(info) {
  const entries = info.palette.match(/.{6}/g).map((colour, index) => {
    const className = info.sourceKey === `0x${index.toString(16)}` ? "key" : "";
    const entry = createElement("i", { title: `${index}: #${colour}`, className });
    entry.style.background = `#${colour}`;
    return entry;
  });
  return createElement("div", { className: "palette" }, ...entries);
}

// Colour-keyed pixels are transparent, so the canvas's background supplies their colour.
function showSurface(id, heading, number, rect, showsKey) {
  const surface = surfaces.get(number);
  element(id).hidden = !surface;
  if (!surface)
    return;
  const info = surface.info, [width, height] = info.size;
  const canvas = createElement("canvas", { width, height, className: "clear" });
  canvas.getContext("2d").drawImage(surface.canvas, 0, 0);
  canvas.style.width = `${width * Math.max(1, Math.floor(256 / Math.max(width, height)))}px`;
  if (info.keyColour && !showsKey)
    canvas.style.background = `#${info.keyColour}`;
  const image = createElement("div", { className: "picture" }, canvas);
  if (rect) {
    const [left, top, right, bottom] = rect, outline = createElement("div", { className: "mark" });
    outline.style.inset = [top / height, 1 - right / width, 1 - bottom / height, left / width]
      .map(fraction => `${100 * fraction}%`).join(" ");
    image.append(outline);
  }
  const swatch = createElement("i", { className: "swatch", hidden: !info.keyColour });
  swatch.style.background = `#${info.keyColour}`;
  element(id).replaceChildren(
    createElement("h2", {}, `${heading} ${number}: ${info.description}`),
    image,
    createElement("p", {}, `Source key: ${info.sourceKey}`, swatch, `; destination key: ${info.targetKey}`),
    info.palette && paletteOf(info),
  );
}

function show() {
  const index = listedSteps[position], step = steps[index];
  applyStepsUpTo(index);
  element("slider").value = element("steps").selectedIndex = position;
  element("place").textContent = `${position + 1} of ${listedSteps.length}`;
  element("call").textContent = step.text;
  const target = steps.findLast((earlier, earlierIndex) => earlierIndex <= index && earlier.target)?.target;
  showSurface("target", "Target: surface", target, step.destRect, false);
  const keyed = step.key !== "none";
  showSurface("source", `Source, ${keyed ? `with key ${step.key}` : "unkeyed"}: surface`, step.source, step.sourceRect, keyed);
  showSurface("chosen", "Surface", selected, null, true);
}

function goTo(requested) {
  position = Math.max(0, Math.min(requested, listedSteps.length - 1));
  show();
}

function listSteps() {
  const current = listedSteps[position] ?? 0;
  listedSteps = [...steps.keys()].filter(index => !index || steps[index].target || element("all").checked);
  element("steps").replaceChildren();
  for (const index of listedSteps)
    element("steps").add(new Option(steps[index].label ?? steps[index].text.replace(/^\w+::/, "")));
  element("slider").max = listedSteps.length - 1;
  goTo(listedSteps.findLastIndex(index => index <= current));
}

const patches = steps.flatMap(step => step.changes).filter(change => change.patch);
await Promise.all(patches.map(async change => { change.bitmap = await decodePng(change.png); }));
const frame = await decodePng(data.frame);
Object.assign(element("frame"), { width: frame.width, height: frame.height });
element("frame").getContext("2d").drawImage(frame, 0, 0);

element("back").onclick = () => goTo(position - 1);
element("next").onclick = () => goTo(position + 1);
element("slider").oninput = event => goTo(Number(event.target.value));
element("steps").onchange = event => goTo(event.target.selectedIndex);
element("all").onchange = listSteps;
addEventListener("keydown", event => {
  const requested = { ArrowLeft: position - 1, ArrowRight: position + 1, Home: 0, End: Infinity }[event.key];
  if (requested !== undefined && !event.altKey) {
    event.preventDefault();
    goTo(requested);
  }
});
listSteps();
