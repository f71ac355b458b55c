import type { Description, Model } from "../../engine/messages";
import { catalog, modelNamed, suits } from "../../state/catalog";
import { useStore } from "../../state/store";
import { Fields } from "../controls/Fields";
import { useFit } from "../shared/fit";
import { useAllowed, useHidden } from "../shared/hidden";
import { choosingModel } from "../shared/setup";
import { FindBest } from "./FindBest";

const FAMILIES = [...new Set(catalog.models.map((model) => model.family))];
const shared = (...keys: string[]) => catalog.shared_controls.filter(({ key }) => keys.includes(key));

/** The model's own controls, and those for preparing the kinds of column that it gets. */
function controlsOf(model: Model, embeds: boolean, description?: Description) {
  const used = description?.columns.filter(({ name, left_out }) => !left_out && name !== description.target);
  const hasText = (embeds || !model.takes_categories) && used?.some(({ kind }) => kind === "text");
  const isOnlyText = hasText && used?.every(({ kind }) => kind === "text");
  return [
    ...model.controls.filter(({ key }) => key !== "prep.bins" || !isOnlyText || embeds),
    ...(model.bins_numbers || isOnlyText ? [] : shared("prep.scale")),
    ...(hasText ? shared("prep.text", "prep.words") : []),
  ];
}

export function ModelPanel() {
  const store = useStore();
  const fit = useFit();
  const isHidden = useHidden();
  const isAllowed = useAllowed();
  const { model, dataTask } = fit;
  const choose = (id: string) => {
    const chosen = modelNamed(id);
    if (chosen) store.change(choosingModel(store.settings.peek(), fit, chosen));
  };
  const swapsHiddenData = (option: Model) => {
    const { data } = choosingModel(store.settings.value, fit, option);
    return data !== undefined && !isAllowed({ data });
  };
  const needs =
    dataTask === "classification" ? " (for numbers)" : dataTask === "regression" ? " (for classes)" : "";
  return (
    <section class="panel" aria-labelledby="model-title">
      <h2 id="model-title">Model</h2>
      {isHidden("models") ? (
        <p class="chosen">{model?.name}</p>
      ) : (
        <select
          class="chosen"
          data-param="model"
          aria-labelledby="model-title"
          value={model?.id ?? ""}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {!model && <option value="">Choose a model</option>}
          {FAMILIES.map((family) => (
            <optgroup key={family} label={family}>
              {catalog.models
                .filter((option) => option.family === family)
                .map((option) => (
                  <option key={option.id} value={option.id} disabled={swapsHiddenData(option)}>
                    {option.name + (suits(option, dataTask) ? "" : needs)}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      )}
      {model && <p class="about">{model.about}</p>}
      <FindBest />
      {model && (
        <Fields
          key={model.id}
          controls={controlsOf(
            model,
            store.settings.value["prep.text"] === "embedding",
            fit.description.value,
          )}
        />
      )}
    </section>
  );
}
