import { useKeptPlace } from "../page/returning";
import { projectStore } from "../state/projects";
import { StoreContext } from "../state/store";
import { DataPanel } from "./DataPanel";
import { FitProvider } from "./fit";
import { useHidden } from "./hidden";
import { ModelPanel } from "./ModelPanel";
import { lateArrivals } from "./opening/attempt";
import { Messages } from "./opening/Messages";
import { Receiver } from "./opening/Receiver";
import { Scores } from "./Scores";
import { SidePicture } from "./SidePicture";
import { Stage } from "./Stage";
import { Tabs } from "./Tabs";
import { Timeline } from "./Timeline";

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
