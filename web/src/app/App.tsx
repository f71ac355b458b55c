import type { ComponentChildren } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { linkStore, path } from "../state/link";
import { StoreContext } from "../state/store";
import { Lazy } from "../ui/Lazy";
import { NotFound } from "../ui/NotFound";
import { WorkProgress } from "../ui/Progress";
import { ExportMenu } from "../workspace/export/ExportMenu";
import { ShareMenu } from "../workspace/export/ShareMenu";
import { Workspace } from "../workspace/Workspace";
import { Header, isLearning } from "./Header";

/** A fault while drawing must not leave a dead page. Another address gets another try. */
function Guarded({ children }: { children: ComponentChildren }) {
  const [fault, reset] = useErrorBoundary(console.error);
  useEffect(() => void (fault && reset()), [path.value, linkStore.settings.value]);
  if (!fault) return <>{children}</>;
  return (
    <main>
      <div class="message fault lost" role="alert">
        <p>pyml could not draw this page, through a fault of its own. Go back a step, or start afresh.</p>
        <a href="#/play">Open the workspace</a>
      </div>
    </main>
  );
}

export function App() {
  const isPlaying = path.value === "/play";
  const isOn = (key: string) => ["1", "true"].includes(linkStore.settings.value[key]);
  const isLecturing = isPlaying && isOn("present");
  const isEmbedded = isOn("embed") || isLecturing;
  return (
    <StoreContext.Provider value={linkStore}>
      <div class={isEmbedded ? "app embedded" : "app"}>
        {!isEmbedded && (
          <Header>
            {isPlaying && <ShareMenu />}
            {isPlaying && <ExportMenu />}
          </Header>
        )}
        <Guarded>
          {isLecturing ? (
            <Lazy key="lecture" load={() => import("../workspace/lecture/Lecture")} />
          ) : isPlaying ? (
            <Workspace />
          ) : isLearning.value ? (
            <Lazy load={() => import("../course/Course")} />
          ) : (
            <NotFound />
          )}
        </Guarded>
        <WorkProgress />
      </div>
    </StoreContext.Provider>
  );
}
