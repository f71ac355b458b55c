/** Everything under #/learn/homework: setting homework, doing it, and marking it. See docs/homework.md. */
import "./homework.css";
import { linkStore, path } from "../../state/link";
import { Lazy } from "../../ui/Lazy";
import { NotFound } from "../../ui/NotFound";
import { DO_PATH, MARK_PATH, SET_PATH } from "./assignment";
import { SetHomework } from "./SetHomework";
import { StudentPage } from "./StudentPage";

export default function Homework() {
  const { lab, ...link } = linkStore.settings.value;
  const key = JSON.stringify(link);
  if (path.value === SET_PATH) return <SetHomework />;
  if (path.value === DO_PATH) return <StudentPage key={key} link={link} openLab={lab} />;
  if (path.value === MARK_PATH) return <Lazy key={key} load={() => import("./MarkingPage")} />;
  return <NotFound />;
}
