import type { ComponentChildren } from "preact";
import { useContext } from "preact/hooks";
import type { Changes, Cure } from "../../engine/messages";
import { openFiles } from "../../state/openAttempt";
import { acceptEstimate, type Query } from "../../state/query";
import { useStore } from "../../state/store";
import { FileButton } from "../../ui/FileButton";
import { leavingFault } from "../data/opening/changes";
import { FitContext } from "./fit";
import { useAllowed } from "./hidden";
import { ReadingMenu } from "./ReadingMenu";

function useRemedy(): (changes: Changes) => void {
  const store = useStore();
  const fit = useContext(FitContext);
  return (changes) => store.change(fit ? leavingFault(store.settings.peek(), fit, changes) : changes);
}

/** `children` are further buttons for the same row. */
export function Cures({ cures, children }: { cures: Cure[]; children?: ComponentChildren }) {
  const apply = useRemedy();
  const isAllowed = useAllowed();
  const offered = cures.filter(({ changes }) => isAllowed(changes));
  if (offered.length === 0 && !children) return null;
  return (
    <div class="cures">
      {offered.map(({ label, changes }) => (
        <button key={label} type="button" onClick={() => apply(changes)}>
          {label}
        </button>
      ))}
      {children}
    </div>
  );
}

/** What a query's error offers: a menu of other ways to read a file, buttons, and another try. */
export function WaysOn({ query, children }: { query: Query<unknown>; children?: ComponentChildren }) {
  const store = useStore();
  const apply = useRemedy();
  const { error } = query;
  const { cures = [], menu } = error?.details ?? {};
  const retry =
    error?.kind === "estimate" ? (
      <button type="button" class="primary" onClick={() => acceptEstimate(error)}>
        Encode the texts
      </button>
    ) : (
      error?.kind === "download" && (
        <button type="button" onClick={query.retry}>
          Retry
        </button>
      )
    );
  return (
    <>
      {menu && (
        <ReadingMenu
          menu={{ ...menu, value: store.settings.value[menu.setting] }}
          onChoose={(value) => apply({ [menu.setting]: value })}
        />
      )}
      <Cures cures={cures}>{retry || children ? [retry, children] : undefined}</Cures>
    </>
  );
}

function AskForFile({ name }: { name?: string }) {
  return (
    <div class="message" role="alert">
      <p>
        This link needs {name ? <strong>{name}</strong> : "a file"}, which is not on this device: a link never
        carries a file's rows. Open the file to go on with the link's settings.
      </p>
      <FileButton handle="data-supply" onFiles={(files) => openFiles(files, true)}>
        Open {name ?? "the file"}
      </FileButton>
    </div>
  );
}

/** Why a query has no result, and the ways on. A prompt for a next step is shown calmly: it is no fault. */
export function Trouble({ query }: { query: Query<unknown> }) {
  const settings = useStore().settings.value;
  const { error, isStopped, isStale, retry } = query;
  if (isStopped) {
    return (
      <div class="message" role="status">
        <p>Stopped. Your settings are as you left them.</p>
        <button type="button" onClick={retry}>
          Run again
        </button>
      </div>
    );
  }
  if (!error || isStale) return null;
  const { prompt, cause, hash } = error.details;
  if (hash && hash === settings["data.file"]) return <AskForFile name={settings["data.name"]} />;
  return (
    <div class={prompt ? "message" : "message fault"} role={prompt ? "status" : "alert"} data-cause={cause}>
      <p>{error.message}</p>
      <WaysOn query={query} />
    </div>
  );
}
