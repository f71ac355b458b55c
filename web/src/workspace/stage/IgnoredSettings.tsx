import { useQuery } from "../../state/query";
import { groupOf, only, SHOWING, useStore } from "../../state/store";
import { useFinished } from "../shared/finished";
import { Cures } from "../shared/Trouble";

/** The fit checks these itself, and the step changes many times a second. */
const CHECKED = ["v", "view.step"];
const isShowing = (key: string) => SHOWING.includes(groupOf(key)) && !CHECKED.includes(key);

/** Says which of the link's keys and values the page ignores. */
export function IgnoredSettings() {
  const fitted = useFinished();
  const showing = only(useStore().settings.value, isShowing);
  const hasAny = Object.keys(showing).length > 0;
  const query = useQuery(
    "ignored_in_link",
    hasAny && fitted ? { settings: { ...fitted, ...showing } } : undefined,
  );
  const notices = (hasAny && query.value) || [];
  return (
    <div class="ignored-settings">
      {notices.map(({ kind, message, cures }) => (
        <div key={message} class="notice" role="status" data-warning={kind}>
          <p>{message}</p>
          <Cures cures={cures} />
        </div>
      ))}
    </div>
  );
}
