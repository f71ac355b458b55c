import { projectStore } from "../projects/projects";
import { lateArrivals } from "../state/openAttempt";
import { useKeptPlace } from "../state/returning";
import { StoreContext } from "../state/store";
import { DataPanel } from "./data/DataPanel";
import { Messages } from "./data/opening/Messages";
import { Receiver } from "./data/opening/Receiver";
import { ModelPanel } from "./model/ModelPanel";
import { FitProvider } from "./shared/fit";
import { useHidden } from "./shared/hidden";
import { IgnoredSettings } from "./stage/IgnoredSettings";
import { Scores } from "./stage/Scores";
import { SidePicture } from "./stage/SidePicture";
import { Stage } from "./stage/Stage";
import { Timeline } from "./stage/Timeline";
import { Tabs } from "./tabs/Tabs";

export function Workspace() {
  const isHidden = useHidden();
  useKeptPlace();
  return (
    <StoreContext.Provider value={projectStore}>
      <FitProvider key={lateArrivals.value}>
        <main class="workspace">
          <h1 class="unseen">Workspace</h1>
          <div class="bench">
            <div class="inputs">
              {!isHidden("data") && <DataPanel />}
              {!isHidden("model") && <ModelPanel />}
            </div>
            <div class="centre">
              <IgnoredSettings />
              <Stage />
              {!isHidden("timeline") && <Timeline />}
            </div>
            <div class={isHidden("scores") && isHidden("inside") ? "outputs none" : "outputs"}>
              {!isHidden("scores") && <Scores />}
              {!isHidden("inside") && <SidePicture />}
            </div>
          </div>
          {!isHidden("tabs") && <Tabs />}
          <Messages />
          {!isHidden("data") && !isHidden("sources") && <Receiver />}
        </main>
      </FitProvider>
    </StoreContext.Provider>
  );
}
