/** The models to compare. They come from the catalog, so they are there whatever the study is doing. */
import { catalog } from "../../../state/catalog";
import { useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";

/** The value of `compare.models` that stands for all models that suit the data, whatever it becomes. */
export const SUITABLE = "suitable";

export function Choices({ suitable }: { suitable?: string[] }) {
  const store = useStore();
  const { task } = useFit();
  const options = catalog.models.filter((model) => model.tasks.includes(task));
  const given = store.settings.value["compare.models"] ?? "";
  const ids = options.map(({ id }) => id);
  const chosen = (given === SUITABLE ? (suitable ?? ids) : given.split(",")).filter((id) => ids.includes(id));
  const toggle = (id: string) => {
    const next = chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen, id];
    store.change({ "compare.models": next.join(",") || null });
  };
  return (
    <fieldset class="choices">
      <legend class="hint">Or choose the models to compare, each at its default settings:</legend>
      {options.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          data-compare={id}
          aria-pressed={chosen.includes(id)}
          onClick={() => toggle(id)}
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
