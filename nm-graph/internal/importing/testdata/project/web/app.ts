import { Base, open } from "./store";

export function start() {
  const stores = [open<number>("a")];
  stores.forEach((store) => store.save("key"));
  return new Base("b");
}
