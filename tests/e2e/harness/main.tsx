// Stands in for the page, so that tests can drive the engine directly.
import { engine } from "./engine/client";
import { runPython } from "./engine/sandbox/runner";

const statuses: unknown[] = [];
engine.status.subscribe((status) => {
  statuses.push(status);
  document.documentElement.dataset.engine = status.state;
});
document.getElementById("app")?.append("engine");
Object.assign(window, { engine, runPython, statuses });
