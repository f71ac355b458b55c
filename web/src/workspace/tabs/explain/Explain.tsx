import { Views } from "../shared/Views";

export default function Explain() {
  const otherwise = "This model predicts no target. Choose one that does, to see which columns drive it.";
  return <Views place="explain" otherwise={otherwise} />;
}
