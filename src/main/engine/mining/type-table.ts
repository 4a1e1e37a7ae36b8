/** Numbers types as they appear. */
export class TypeTable {
  /** Values in plain hex; the empty one stands for none. A type's id is its position. */
  readonly types: string[] = [];
  private readonly ids = new Map<string, number>();

  idOf(type: string): number {
    let id = this.ids.get(type);
    if (id === undefined) this.ids.set(type, (id = this.types.push(type) - 1));
    return id;
  }
}
