// Runs build.py for npm's scripts, with the first Python that is new enough. Windows often has no `python3`.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const COMMANDS = [["python3"], ["python"], ["py", "-3"]];
const IS_NEW_ENOUGH = "import sys; sys.exit(sys.version_info < (3, 11))";

const works = ([program, ...options]) => spawnSync(program, [...options, "-c", IS_NEW_ENOUGH]).status === 0;
const [python, ...options] = COMMANDS.find(works) ?? [];
if (!python) {
  console.error(
    "Python 3.11 or newer is not on PATH as python3, python or py. Install it, then run this again.",
  );
  process.exit(1);
}
const script = fileURLToPath(new URL("../../build.py", import.meta.url));
const { status } = spawnSync(python, [...options, script, ...process.argv.slice(2)], { stdio: "inherit" });
process.exit(status ?? 1);
