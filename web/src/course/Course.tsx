/** Everything under #/learn and #/lab. It and each lesson or lab are fetched when first shown. */
import "katex/dist/katex.min.css";
import "./reading.css";
import "./live.css";
import "./reference.css";
import pages from "virtual:course";
import labs from "virtual:labs";
import { useLayoutEffect } from "preact/hooks";
import { path } from "../state/link";
import { Lazy } from "../ui/Lazy";
import { NotFound } from "../ui/NotFound";
import { Lesson } from "./Lesson";

export default function Course() {
  const entry = pages.find(({ slug }) => path.value === `/learn/${slug}`);
  const lab = labs.find(({ slug }) => path.value === `/lab/${slug}`);
  useLayoutEffect(() => {
    document.title = `${(entry ?? lab)?.title ?? "Course"} · pyml`;
    return () => {
      document.title = "pyml";
    };
  }, [entry, lab]);
  if (["/learn", "/lab"].includes(path.value)) return <Lazy key="" load={() => import("./Contents")} />;
  if (`${path.value}/`.startsWith("/learn/homework/"))
    return <Lazy key="homework" load={() => import("./homework/Homework")} />;
  if (lab) {
    const loadLab = async () => {
      const [{ LabPage }, loaded] = await Promise.all([import("./labs/LabPage"), lab.load()]);
      return { default: () => <LabPage lab={loaded.default} /> };
    };
    return <Lazy key={path.value} load={loadLab} />;
  }
  if (!entry) return <NotFound />;
  const load = async () => {
    const { sections } = (await entry.load()).default;
    return { default: () => <Lesson entry={entry} sections={sections} /> };
  };
  return <Lazy key={path.value} load={load} />;
}
