import { Views } from "../shared/Views";

export default function Diagnose() {
  const otherwise = "This model predicts no target, so it makes no mistakes to look into.";
  return <Views place="diagnose" otherwise={otherwise} />;
}
