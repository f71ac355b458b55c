import "@fontsource-variable/inter/wght.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/figures.css";
import "./styles/workspace.css";
import "./styles/stage.css";
import "./styles/scores.css";
import "./styles/narrow.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app/App";
import { restoreTheme } from "./app/theme";
import { engine } from "./engine/client";
import { keepOffline } from "./engine/offline";
import { isBusy } from "./state/activity";
import { showFirstScreen } from "./state/firstScreen";

/** The longest that the first render waits for the worker. */
const HEAD_START_MS = 100;

function show(mount: HTMLElement): void {
  render(<App />, mount);
  effect(() => {
    const { state } = engine.status.value;
    const running = isBusy.value ? "busy" : "ready";
    document.documentElement.dataset.engine =
      state === "ready" ? running : state === "failed" ? state : "loading";
  });
}

const mount = document.getElementById("app");
if (mount) {
  restoreTheme();
  keepOffline();
  showFirstScreen();
  // A worker starts, and gets its first message, only while the page is idle. The first render is long.
  Promise.race([engine.workerStarted(), new Promise((done) => setTimeout(done, HEAD_START_MS))])
    .then(() => show(mount))
    .catch(reportError);
}
