import { Views } from "../shared/Views";

export default function Diagnose() {
  const otherwise = "This model predicts no target, so it has no errors to examine.";
  return <Views place="diagnose" otherwise={otherwise} />;
}
