/** Lecture mode (`present=1`): the picture fills the screen, beside the formula of the step. */
import { useScrollStop } from "../../charts/scrollStop";
import "katex/dist/katex.min.css";
import "./lecture.css";
import katex from "katex";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { projectStore } from "../../projects/projects";
import { useQuery } from "../../state/query";
import { StoreContext, useStore } from "../../state/store";
import { ModelPanel } from "../model/ModelPanel";
import { FitProvider, useFit } from "../shared/fit";
import { useHidden } from "../shared/hidden";
import { Scores } from "../stage/Scores";
import { Stage } from "../stage/Stage";
import { Timeline } from "../stage/Timeline";

function Formula() {
  const { settled, model, run } = useFit();
  const lines = useQuery("step_formula", settled && { settings: settled }).value;
  const box = useScrollStop<HTMLDivElement>();
  // The formula stays up while the next step is on its way, so that it does not blink at each key.
  useLayoutEffect(() => {
    if (!box.current || !(lines || run.error)) return;
    const tex = lines?.length ? `\\begin{gathered}${lines.join("\\\\[0.6em]")}\\end{gathered}` : "";
    katex.render(tex, box.current, { displayMode: true });
  }, [lines, run.error]);
  return (
    <>
      <div ref={box} class="lecture-formula" data-formula />
      {run.value && !run.value.timeline && <p class="sentence">{model?.about}</p>}
    </>
  );
}

function Slide() {
  const store = useStore();
  const isHidden = useHidden();
  const leave = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    store.change({ present: null });
  };
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && leave();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <main class="lecture">
      <h1 class="unseen">Lecture</h1>
      <div class="centre">
        <Stage />
      </div>
      <div class="lecture-side">
        <div class="lecture-buttons">
          {document.fullscreenEnabled && (
            <button type="button" class="quiet" onClick={() => document.documentElement.requestFullscreen()}>
              Full screen
            </button>
          )}
          <button type="button" class="quiet" onClick={leave}>
            Leave lecture mode
          </button>
        </div>
        <Formula />
        {!isHidden("timeline") && <Timeline takesKeys />}
        {!isHidden("scores") && (
          <details>
            <summary>Scores</summary>
            <Scores />
          </details>
        )}
        {!isHidden("model") && (
          <details>
            <summary>Model and settings</summary>
            <ModelPanel />
          </details>
        )}
      </div>
    </main>
  );
}

export default function Lecture() {
  return (
    <StoreContext.Provider value={projectStore}>
      <FitProvider>
        <Slide />
      </FitProvider>
    </StoreContext.Provider>
  );
}
