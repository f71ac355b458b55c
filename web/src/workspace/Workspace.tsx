import { projectStore } from "../projects/projects";
import { lateArrivals } from "../state/openAttempt";
import { useKeptPlace } from "../state/returning";
import { StoreContext } from "../state/store";
import { Lazy } from "../ui/Lazy";
import { DataPanel } from "./data/DataPanel";
import { Messages } from "./data/opening/Messages";
import { Receiver } from "./data/opening/Receiver";
import { ModelPanel } from "./model/ModelPanel";
import { Results } from "./Results";
import { useChosenRow } from "./shared/explaining";
import { FitProvider } from "./shared/fit";
import { useHidden } from "./shared/hidden";
import { workspaceCode } from "./shared/userCode";
import { IgnoredSettings } from "./stage/IgnoredSettings";
import { Scores } from "./stage/Scores";
import { SidePicture } from "./stage/SidePicture";
import { Stage } from "./stage/Stage";
import { Timeline } from "./stage/Timeline";
import { Tabs } from "./tabs/Tabs";

const ChosenRow = () => (useChosenRow() ? <Lazy load={() => import("./tabs/explain/RowReasons")} /> : null);

export function Workspace() {
  const isHidden = useHidden();
  const isCoding = projectStore.settings.value["view.tab"] === "code" && !["tabs", "code"].some(isHidden);
  const areResultsFirst = projectStore.settings.value.data === "file" && !isCoding && !isHidden("tabs");
  const scores = !isHidden("scores") && <Scores />;
  useKeptPlace();
  return (
    <StoreContext.Provider value={projectStore}>
      <FitProvider key={lateArrivals.value} code={isCoding ? workspaceCode.value : undefined}>
        <main class="workspace">
          <h1 class="unseen">Workspace</h1>
          <div class={areResultsFirst ? "results-first" : isCoding ? "bench coding" : "bench"}>
            <div class="inputs">
              {!isHidden("data") && <DataPanel />}
              {!isHidden("model") && <ModelPanel />}
            </div>
            {areResultsFirst ? (
              <Results />
            ) : (
              <>
                <div class="centre">
                  <IgnoredSettings />
                  <Stage />
                  {!isHidden("timeline") && <Timeline />}
                  {isCoding && scores}
                </div>
                <div
                  class={!isCoding && isHidden("scores") && isHidden("inside") ? "outputs none" : "outputs"}
                >
                  {isCoding ? <Lazy load={() => import("./tabs/code/Code")} /> : scores}
                  {!isCoding && !isHidden("inside") && <SidePicture />}
                </div>
              </>
            )}
          </div>
          {!isHidden("tabs") && !areResultsFirst && <Tabs />}
          <ChosenRow />
          <Messages />
          {!isHidden("data") && !isHidden("sources") && <Receiver />}
        </main>
      </FitProvider>
    </StoreContext.Provider>
  );
}
