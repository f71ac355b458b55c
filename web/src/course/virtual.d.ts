declare module "virtual:course" {
  const pages: import("./lessons").Entry[];
  export default pages;
}

declare module "virtual:labs" {
  const labs: import("./labs/labs").LabEntry[];
  export default labs;
}

declare module "virtual:course-passages" {
  const passages: import("./lessons").Passage[];
  export default passages;
}

declare module "virtual:course-glossary" {
  const terms: import("./lessons").Term[];
  export default terms;
}

declare module "virtual:course-questions" {
  const questions: import("./lessons").HomeworkQuestion[];
  export default questions;
}
