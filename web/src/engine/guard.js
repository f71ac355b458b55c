// Inlined into index.html as a classic script, so that it runs where the application cannot.
// It keeps to syntax that browsers far older than the supported ones understand.
(() => {
  const root = document.documentElement;
  const PATIENCE_MS = 30000;

  function obstacle() {
    if (location.protocol === "file:") {
      return "pyml cannot run from a file on disk. Serve this folder instead: run “python3 build.py serve” in the project, and open the address that it prints.";
    }
    // The youngest features that pyml needs: DecompressionStream in Safari, toSorted in Chrome, :has() in Firefox.
    const isRecent = window.DecompressionStream && [].toSorted && CSS.supports("selector(:has(*))");
    if (!(window.WebAssembly && window.Worker && isRecent)) {
      return "This browser is too old for pyml, or has WebAssembly turned off. Use Chrome or Edge 112, Firefox 121, Safari 16.4, or anything newer.";
    }
    if (!window.isSecureContext) {
      return "pyml needs a secure address. Open this page with https://, or from localhost.";
    }
    return "";
  }

  function show(message, canRetry) {
    if (document.readyState === "loading") {
      return document.addEventListener("readystatechange", () => show(message, canRetry), { once: true });
    }
    const app = document.getElementById("app");
    if (!app) return;
    const box = document.createElement("div");
    box.setAttribute("role", "alert");
    box.style.cssText =
      "max-width:36rem;margin:20vh auto;padding:0 1rem;font:1.1rem/1.5 system-ui,sans-serif";
    box.appendChild(document.createElement("p")).textContent = message;
    if (canRetry) {
      const retry = box.appendChild(document.createElement("button"));
      retry.textContent = "Retry";
      retry.onclick = () => location.reload();
    }
    // Without its mount point the application cannot draw a second, half-working page beside the message.
    document.body.replaceChild(box, app);
    root.setAttribute("data-engine", "failed");
  }

  function reportUnloaded() {
    show("Part of pyml did not load. Check your connection, then try again.", true);
  }

  function reportIfBlank() {
    const app = document.getElementById("app");
    if (app && !app.firstChild) reportUnloaded();
  }

  if (obstacle()) return show(obstacle(), false);
  // A file that fails to load fires its error on its own element, and only capturing sees that.
  addEventListener(
    "error",
    (event) => {
      const isEssential = event.target.tagName === "SCRIPT" || event.target.rel === "stylesheet";
      if (isEssential && document.readyState !== "complete") reportUnloaded();
      else if (event.target === window) setTimeout(reportIfBlank);
    },
    true,
  );
  setTimeout(reportIfBlank, PATIENCE_MS);
})();
