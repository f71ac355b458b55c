/** Everything under #/learn and #/lab. It and each lesson or lab are fetched when first shown. */
import "katex/dist/katex.min.css";
import "./reading.css";
import "./prose.css";
import "./question.css";
import "./live.css";
import "./phone.css";
import "./reference.css";
import "./print.css";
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
  const isGlossary = path.value === "/learn/glossary";
  useLayoutEffect(() => {
    document.title = `${(entry ?? lab)?.title ?? (isGlossary ? "Glossary" : "Course")} · pyml`;
    return () => {
      document.title = "pyml";
    };
  }, [entry, lab, isGlossary]);
  if (["/learn", "/lab"].includes(path.value)) return <Lazy key="" load={() => import("./Contents")} />;
  if (`${path.value}/`.startsWith("/learn/homework/"))
    return <Lazy key="homework" load={() => import("./homework/Homework")} />;
  if (isGlossary) return <Lazy key="glossary" load={() => import("./Glossary")} />;
  if (lab) {
    const loadLab = async () => {
      const [{ LabPage }, loaded] = await Promise.all([import("./labs/LabPage"), lab.load()]);
      return { default: () => <LabPage lab={loaded.default} /> };
    };
    return <Lazy key={path.value} load={loadLab} />;
  }
  if (!entry) return <NotFound />;
  const load = async () => {
    const text = (await entry.load()).default;
    return { default: () => <Lesson entry={entry} {...text} /> };
  };
  return <Lazy key={path.value} load={load} />;
}
