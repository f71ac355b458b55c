/** The filter and the new columns as chips, each of which opens its form. `children` stand before them. */
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Cure } from "../../../engine/messages";
import { useQuery } from "../../../state/query";
import { type Settings, useStore } from "../../../state/store";
import { Icon } from "../../../ui/Icon";
import { useFit } from "../../shared/fit";
import { useAllowed, useHidden } from "../../shared/hidden";
import { type Draft, FormulaForm } from "./FormulaForm";

export function FormulaTools({ settings, children }: { settings: Settings; children: ComponentChildren }) {
  const store = useStore();
  const { source } = useFit();
  const isHidden = useHidden();
  const isAllowed = useAllowed();
  const [draft, setDraft] = useState<Draft>();
  const bar = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLElement | undefined>(undefined);
  const formulas = useQuery(
    "list_formulas",
    draft || settings["data.derive"] ? { settings } : undefined,
  ).value;
  const filter = settings["data.filter"];
  const isOpenTo = (key: string) => !isHidden("data") && !isHidden(key);
  const isTable = source?.kind === "file" || source?.kind === "example";

  const opening = (next: Draft) => (event: Event) => {
    opener.current = event.currentTarget as HTMLElement;
    setDraft(next);
  };
  const close = () => {
    setDraft(undefined);
    (opener.current?.isConnected ? opener.current : bar.current?.querySelector("button"))?.focus();
  };
  const chip = (key: string, text: string, own: Draft, removal: Cure, isFaulty = false) => (
    <span key={text} class={isFaulty ? "formula-chip fault" : "formula-chip"}>
      <button type="button" title={text} disabled={!isOpenTo(key)} onClick={opening(own)}>
        <span>{text}</span>
      </button>
      {isOpenTo(key) && isAllowed(removal.changes) && (
        <button
          type="button"
          aria-label={removal.label}
          title={removal.label}
          onClick={() => {
            setDraft(undefined);
            store.change(removal.changes);
          }}
        >
          <Icon name="remove" />
        </button>
      )}
    </span>
  );
  const noFilter = { label: "Remove the filter", changes: { "data.filter": null } };
  return (
    <>
      <div ref={bar} class="explore-tools">
        {children}
        {settings["data.derive"] &&
          formulas?.columns.map(({ name, formula, removal, is_faulty }) =>
            chip(
              "data.derive",
              name === formula ? name : `${name} = ${formula}`,
              { subject: "column", name, formula },
              removal,
              is_faulty,
            ),
          )}
        {filter &&
          chip("data.filter", `Rows where ${filter}`, { subject: "filter", formula: filter }, noFilter)}
        {isTable && !filter && isOpenTo("data.filter") && (
          <button type="button" onClick={opening({ subject: "filter", formula: "" })}>
            Filter rows
          </button>
        )}
        {isTable && isOpenTo("data.derive") && (
          <button type="button" onClick={opening({ subject: "column", formula: "" })}>
            New column
          </button>
        )}
      </div>
      {draft && (
        <FormulaForm
          key={JSON.stringify(draft)}
          draft={draft}
          settings={settings}
          formulas={formulas}
          onClose={close}
        />
      )}
    </>
  );
}
