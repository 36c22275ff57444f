export interface Store {
  save(key: string): void;
}

export class Base {
  constructor(readonly name: string) {}
}

export class Memory extends Base implements Store {
  save(key: string): void {}
}

export const open = <T>(name: string): Store => new Memory(name);
