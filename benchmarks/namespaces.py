"""This module creates network namespaces, to keep DirectPlay's broadcasts on this computer."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from shim import UserError

_PATH = f"{os.environ['PATH']}:/usr/sbin:/sbin"
_TIMEOUT = 180  # seconds


class NetworkNamespace:
    """A namespace stands for one computer. At first it has only a loopback interface."""

    def __init__(self, stack: ExitStack, sibling: "NetworkNamespace | None") -> None:
        # A user other than root gets the privileges from a user namespace, shared with `sibling`.
        is_unprivileged = os.geteuid() != 0
        create_user = ["--user", "--map-root-user"] if is_unprivileged and not sibling else []
        command = [
            *(sibling.command_prefix if sibling else []),
            "unshare",
            *create_user,
            "--net",
            "cat",
        ]
        # This process keeps the namespace alive. Its echo shows that the namespace exists.
        self._process = stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(b"\n")
        if not self._process.stdout.readline():
            raise UserError("This system does not let us make a network namespace.")
        enter_user = ["--user", "--preserve-credentials"] if is_unprivileged else []
        self.command_prefix: list[str] = [
            "nsenter",
            f"--target={self._process.pid}",
            *enter_user,
            "--net",
        ]
        self.environment: dict[str, str] = {}
        self._stack = stack
        self.run("ip link set lo up")

    def run(self, script: str) -> str:
        result = subprocess.run(
            [*self.command_prefix, "sh", "-ec", script],
            env={**os.environ, **self.environment, "PATH": _PATH},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=_TIMEOUT,
        )
        if result.returncode:
            raise UserError(f"`{script}` failed:\n{result.stdout}{result.stderr}")
        return result.stdout

    def connect_to(self, other: "NetworkNamespace", own_address: str, other_address: str) -> None:
        """Join two namespaces by a veth pair called `wire`. Neither gets a default route."""
        self.run(f"ip link add name wire type veth peer name wire netns {other._process.pid}")
        for namespace, address in ((self, own_address), (other, other_address)):
            namespace.run(f"ip address add {address}/24 broadcast + dev wire; ip link set wire up")

    @contextmanager
    def dropping(self, match: str) -> Iterator[None]:
        """Drop the incoming packets that match an nftables expression. Some kernels lack netem."""
        chain = "chain arriving { type filter hook input priority 0; " + f"{match} counter drop; }}"
        self.run(f"nft 'table ip loss {{ {chain}; }}'")
        try:
            yield
        finally:
            self.run("nft delete table ip loss")

    def dropped(self) -> int:
        """Return the number of packets that `dropping` has dropped so far."""
        return int(self.run("nft list table ip loss").split("packets ")[1].split()[0])

    def start_wine(self) -> None:
        """Start a wineserver here, since it is what opens the sockets. The C: drive is shared."""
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
def network_namespaces(count: int) -> Iterator[list[NetworkNamespace]]:
    with ExitStack() as stack:
        first = NetworkNamespace(stack, None)
        yield [first, *(NetworkNamespace(stack, first) for _ in range(count - 1))]
