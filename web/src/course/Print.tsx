/** Paper has no scrolling and no clicking, so every figure is drawn and every fold opened first. */
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { wakeAll } from "./LiveFigure";

const LOOK_MS = 200;
/** What fits between the usual margins of both A4 and Letter. */
const PAPER_PX = 680;

const all = <Found extends HTMLElement>(selector: string) => [...document.querySelectorAll<Found>(selector)];

/** Only the figures and the questions' numbers count: the reader's own code may run for ever. */
const isDrawn = () =>
  all(".live").every(
    (figure) =>
      figure.dataset.awake === "true" && (!figure.querySelector(".stale") || figure.querySelector(".fault")),
  ) && all("[data-fill]").every((blank) => blank.textContent !== "…");

/** Returns the function that undoes it. */
function arrangeForPaper(): () => void {
  const folded = all<HTMLDetailsElement>(".derivation:not([open])");
  for (const fold of folded) fold.open = true;
  // Charts are not drawn again for the paper, so a figure keeps its width and is scaled to fit.
  for (const figure of all(".live")) {
    figure.style.setProperty("--screen-width", `${figure.offsetWidth}px`);
    figure.style.setProperty("--to-paper", String(Math.min(1, PAPER_PX / figure.offsetWidth)));
  }
  return () => {
    for (const fold of folded) fold.open = false;
  };
}

export function Print() {
  const [isWaiting, setWaiting] = useState(false);
  const printNow = () => {
    setWaiting(false);
    print();
  };
  useLayoutEffect(() => {
    let undo = () => {};
    const stop = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "p" || !(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented)
        return;
      event.preventDefault();
      setWaiting(true);
    };
    const before = () => {
      undo = arrangeForPaper();
    };
    addEventListener("keydown", onKey, stop);
    addEventListener("beforeprint", before, stop);
    addEventListener("afterprint", () => undo(), stop);
    return () => {
      stop.abort();
      wakeAll.value = false;
    };
  }, []);
  useEffect(() => {
    if (!isWaiting) return;
    wakeAll.value = true;
    // A picture is laid out a moment after it has come, so two looks in a row must find all drawn.
    let wasDrawn = false;
    const timer = setInterval(() => {
      if (wasDrawn && isDrawn()) {
        clearInterval(timer);
        printNow();
      }
      wasDrawn = isDrawn();
    }, LOOK_MS);
    return () => clearInterval(timer);
  }, [isWaiting]);
  return (
    <>
      <button type="button" class="quiet" onClick={() => setWaiting(true)}>
        Print
      </button>
      {isWaiting && (
        <div class="working preparing" role="status">
          Drawing the figures to print…
          <button type="button" onClick={printNow}>
            Print now
          </button>
          <button type="button" onClick={() => setWaiting(false)}>
            Cancel
          </button>
        </div>
      )}
    </>
  );
}
