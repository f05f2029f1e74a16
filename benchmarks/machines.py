"""Network namespaces of our own, so that nothing DirectPlay broadcasts leaves this machine."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from shim import UserError

_PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
_PATIENCE = 180


class Machine:
    """It begins with nothing but loopback."""

    def __init__(self, stack: ExitStack, beside: "Machine | None") -> None:
        # Who is not root gets the rights from a user namespace, which all the machines share.
        needs_rights = os.geteuid() != 0
        first = ["--user", "--map-root-user"] if needs_rights and not beside else []
        command = [*(beside.enter if beside else []), "unshare", *first, "--net", "cat"]
        self._keeper = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        )
        assert self._keeper.stdin and self._keeper.stdout
        self._keeper.stdin.write(b"\n")
        if not self._keeper.stdout.readline():
            raise UserError("This system does not let us make a network namespace.")
        rights = ["--user", "--preserve-credentials"] if needs_rights else []
        self.enter: list[str] = ["nsenter", f"--target={self._keeper.pid}", *rights, "--net"]
        self.environment: dict[str, str] = {}
        self._stack = stack
        self.run("ip link set lo up")

    def run(self, script: str) -> str:
        done = subprocess.run(
            [*self.enter, "sh", "-ec", script],
            env={**os.environ, **self.environment, "PATH": _PATH},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_PATIENCE,
        )
        if done.returncode:
            raise UserError(f"`{script}` failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def wire_to(self, other: "Machine", own_address: str, its_address: str) -> None:
        """Neither gets a default route."""
        self.run(f"ip link add name wire type veth peer name wire netns {other._keeper.pid}")
        for machine, address in ((self, own_address), (other, its_address)):
            machine.run(f"ip address add {address}/24 broadcast + dev wire; ip link set wire up")

    @contextmanager
    def dropping(self, match: str) -> Iterator[None]:
        """Arriving packets that match this nftables expression. Some kernels have no netem."""
        chain = "chain arriving { type filter hook input priority 0; " + f"{match} counter drop; }}"
        self.run(f"nft 'table ip loss {{ {chain}; }}'")
        try:
            yield
        finally:
            self.run("nft delete table ip loss")

    def dropped(self) -> int:
        return int(self.run("nft list table ip loss").split("packets ")[1].split()[0])

    def start_wine(self) -> None:
        """Wine's server opens the sockets, so each machine has its own, on the same C: drive."""
        prefix = Path(self._stack.enter_context(tempfile.TemporaryDirectory()))
        for path in Path(os.environ["WINEPREFIX"]).iterdir():
            if path.is_dir():
                (prefix / path.name).symlink_to(path)
            elif path.name != "wineserver":
                shutil.copy(path, prefix)
        self.environment["WINEPREFIX"] = str(prefix)
        self._stack.callback(self.run, "wineserver -k || true; wineserver -w")
        # Wine's own processes would keep our pipes open.
        self.run("exec > /dev/null 2>&1; wineserver -p; wine cmd /c ver")


@contextmanager
def machines(count: int) -> Iterator[list[Machine]]:
    with ExitStack() as stack:
        first = Machine(stack, None)
        yield [first, *(Machine(stack, first) for _ in range(count - 1))]
