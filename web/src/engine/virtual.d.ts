declare module "virtual:catalog" {
  const catalog: import("./messages").Catalog;
  export default catalog;
}

declare module "virtual:runtime" {
  const runtime: import("./protocol").Runtime;
  export default runtime;
}
