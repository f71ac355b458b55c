/** Everything under #/learn. It and each lesson are fetched when first shown. */
import "katex/dist/katex.min.css";
import "./reading.css";
import "./live.css";
import "./reference.css";
import pages from "virtual:course";
import { useLayoutEffect } from "preact/hooks";
import { path } from "../state/link";
import { Lazy } from "../ui/Lazy";
import { NotFound } from "../ui/NotFound";
import { Lesson } from "./Lesson";

export default function Course() {
  const slug = path.value.slice("/learn/".length);
  const entry = pages.find((page) => page.slug === slug);
  useLayoutEffect(() => {
    document.title = `${entry?.title ?? "Course"} · pyml`;
    return () => {
      document.title = "pyml";
    };
  }, [entry]);
  if (!slug) return <Lazy key="" load={() => import("./Contents")} />;
  if (!entry) return <NotFound />;
  const load = async () => {
    const { sections } = (await entry.load()).default;
    return { default: () => <Lesson entry={entry} sections={sections} /> };
  };
  return <Lazy key={slug} load={load} />;
}
