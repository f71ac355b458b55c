import { useQuery } from "../../state/query";
import { groupOf, only } from "../../state/store";
import { Field } from "../controls/Field";
import { useFit } from "../shared/fit";
import { useHidden } from "../shared/hidden";

const shapesGoal = (key: string) => ["data", "read", "split", "seed", "goal"].includes(groupOf(key));

/** The positive class and the main score. A wrong one in a link is reported by the fit. */
export function GoalPicker() {
  const { settings, task } = useFit();
  const isHidden = useHidden();
  const args = task === "unsupervised" ? undefined : { settings: only(settings, shapesGoal) };
  const menus = useQuery("goal_menus", args).value;
  if (!args || !menus || menus.controls.every(({ key }) => isHidden(key))) return null;
  return (
    <details data-goal>
      <summary>{menus.summary}</summary>
      {menus.controls.map((control) => (
        <Field key={control.key} control={control} />
      ))}
    </details>
  );
}
