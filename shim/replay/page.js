// Each step lists its changes: a surface's new facts, a patch of its pixels, or its end.
const element = id => document.getElementById(id);
const data = JSON.parse(element("data").textContent);
const steps = data.steps;
const surfaces = new Map(); // by number: facts, canvas, and its button
let applied = -1, listed = [], place = 0, chosen = null;

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function decoded(png) {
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
    const facts = change.surface;
    if (!surfaces.has(facts.number)) {
      const canvas = make("canvas", { className: "clear" }), label = make("span");
      const button = make("button", { onclick: () => { chosen = facts.number; show(); } }, canvas, label);
      element("surfaces").append(button);
      surfaces.set(facts.number, { canvas, label, button });
    }
    const surface = Object.assign(surfaces.get(facts.number), { facts });
    surface.label.textContent = `${facts.number}: ${facts.description}`;
    if (String(facts.size) !== String([surface.canvas.width, surface.canvas.height]))
      [surface.canvas.width, surface.canvas.height] = facts.size;
  } else {
    surfaces.get(change.gone).button.remove();
    surfaces.delete(change.gone);
  }
}

function reach(wanted) {
  if (wanted < applied) {
    surfaces.clear();
    element("surfaces").replaceChildren();
    applied = -1;
  }
  while (applied < wanted)
    steps[++applied].changes.forEach(apply);
}

function paletteOf(facts) {
  const entries = facts.palette.match(/.{6}/g).map((colour, index) => {
    const className = facts.sourceKey === `0x${index.toString(16)}` ? "key" : "";
    const entry = make("i", { title: `${index}: #${colour}`, className });
    entry.style.background = `#${colour}`;
    return entry;
  });
  return make("div", { className: "palette" }, ...entries);
}

// Keyed pixels have no alpha, so what lies behind the canvas stands for them.
function view(id, heading, number, area, showsKey) {
  const surface = surfaces.get(number);
  element(id).hidden = !surface;
  if (!surface)
    return;
  const facts = surface.facts, [width, height] = facts.size;
  const canvas = make("canvas", { width, height, className: "clear" });
  canvas.getContext("2d").drawImage(surface.canvas, 0, 0);
  canvas.style.width = `${width * Math.max(1, Math.floor(256 / Math.max(width, height)))}px`;
  if (facts.keyColour && !showsKey)
    canvas.style.background = `#${facts.keyColour}`;
  const picture = make("div", { className: "picture" }, canvas);
  if (area) {
    const [left, top, right, bottom] = area, mark = make("div", { className: "mark" });
    mark.style.inset = [top / height, 1 - right / width, 1 - bottom / height, left / width]
      .map(share => `${100 * share}%`).join(" ");
    picture.append(mark);
  }
  const swatch = make("i", { className: "swatch", hidden: !facts.keyColour });
  swatch.style.background = `#${facts.keyColour}`;
  element(id).replaceChildren(
    make("h2", {}, `${heading} ${number}: ${facts.description}`),
    picture,
    make("p", {}, `Source key: ${facts.sourceKey}`, swatch, `; destination key: ${facts.targetKey}`),
    facts.palette && paletteOf(facts),
  );
}

function show() {
  const index = listed[place], step = steps[index];
  reach(index);
  element("slider").value = element("steps").selectedIndex = place;
  element("place").textContent = `${place + 1} of ${listed.length}`;
  element("call").textContent = step.text;
  const target = steps.findLast((one, at) => at <= index && one.target)?.target;
  view("target", "Target: surface", target, step.area, false);
  const keyed = step.key !== "none";
  view("source", `Source, ${keyed ? `with key ${step.key}` : "unkeyed"}: surface`, step.source, step.taken, keyed);
  view("chosen", "Surface", chosen, null, true);
}

function go(wanted) {
  place = Math.max(0, Math.min(wanted, listed.length - 1));
  show();
}

function list() {
  const current = listed[place] ?? 0;
  listed = [...steps.keys()].filter(index => !index || steps[index].target || element("all").checked);
  element("steps").replaceChildren();
  for (const index of listed)
    element("steps").add(new Option(steps[index].label ?? steps[index].text.replace(/^\w+::/, "")));
  element("slider").max = listed.length - 1;
  go(listed.findLastIndex(index => index <= current));
}

const patches = steps.flatMap(step => step.changes).filter(change => change.patch);
await Promise.all(patches.map(async change => { change.bitmap = await decoded(change.png); }));
const frame = await decoded(data.frame);
Object.assign(element("frame"), { width: frame.width, height: frame.height });
element("frame").getContext("2d").drawImage(frame, 0, 0);

element("back").onclick = () => go(place - 1);
element("next").onclick = () => go(place + 1);
element("slider").oninput = event => go(Number(event.target.value));
element("steps").onchange = event => go(event.target.selectedIndex);
element("all").onchange = list;
addEventListener("keydown", event => {
  const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: Infinity }[event.key];
  if (wanted !== undefined && !event.altKey) {
    event.preventDefault();
    go(wanted);
  }
});
list();
