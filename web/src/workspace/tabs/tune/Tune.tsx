import { Figure } from "../../../charts/Figure";
import { groupOf, only, useStore } from "../../../state/store";
import { SaveMenu } from "../../export/SaveMenu";
import { useFit } from "../../shared/fit";
import { useAllowed } from "../../shared/hidden";
import { Trouble } from "../../shared/Trouble";
import { AskFirst, useAsked } from "../shared/asking";
import { Menus } from "../shared/Menus";
import { useStudy } from "../shared/study";
import "../shared/tabs.css";

export default function Tune() {
  const store = useStore();
  const fit = useFit();
  const isAllowed = useAllowed();
  const settings = {
    ...only(fit.settings, (key) => groupOf(key) !== "view"),
    ...only(store.settings.value, (key) => groupOf(key) === "tune"),
  };
  const [isAsked, ask] = useAsked(settings);
  const query = useStudy("tune", settings, isAsked);
  const { kind = "", picture, finding, best } = query.value?.conclusion ?? {};
  return (
    <section class={query.isStale ? "card tuning stale" : "card tuning"}>
      <div class="card-top tab-tools">
        <Menus controls={query.lastConclusion?.controls ?? []} />
        {picture && <SaveMenu />}
      </div>
      {query.value?.isWaiting && <AskFirst label="Try the values" onAsk={ask} />}
      <Trouble query={query} />
      <div class="finding" role="status">
        {finding && <p data-finding>{finding}</p>}
        {best && isAllowed(best) && (
          <button type="button" class="primary" disabled={query.isStale} onClick={() => store.change(best)}>
            Take the best
          </button>
        )}
      </div>
      {picture && <Figure kind={kind} picture={picture} onPick={fit.interaction.onPick} />}
    </section>
  );
}
