import def, { a, b as c } from "./util";
import * as fs from "fs";
import "./polyfill";
import old = require("old");
export * from "./all";
export * as ns from "./ns";
export { x as y } from "./named";

/** Things with a price. */
export interface Priced<T> extends Base {
  price: number;
  total(tax: boolean): number;
}
export type Options = { retries: number };
export enum Color { Red, Green = 2 }

/**
 * A basket.
 * @param owner who pays
 */
@Injectable()
export abstract class Cart extends Base {
  static readonly MAX = 3;
  #secret = 1;
  onClick = (e: Event) => {};
  constructor(private owner: string, plain: number) {}
  /** The size. */
  @Input()
  get size(): number { const local = 1; return local; }
  abstract clear(): void;
}
export function load(x: string): string;
export function load(x: any) {
  const inner = () => 1;
  return { method() {} };
}
export const double = async (x: number): Promise<number> => x * 2, LIMIT = 5;
export const api = { get(path: string) {}, put: () => {}, size: 3 } as const;
export namespace Shapes { export const unit = 1; }
declare module "ext" { function f(): void; }
export default function () {}
