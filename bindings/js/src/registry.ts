// The one object of each handle, now and at marked moments of the past.

/** A moment whose objects are kept: for a snapshot, a ticket, or the history of events. */
export class Mark<T> {
  /** The objects that exist at only one of this moment and the next mark, or the present if this is the last. */
  readonly changes = new Map<bigint, T>();
  holders = 1;
}

function toggle<T>(objects: Map<bigint, T>, key: bigint, object: T): void {
  if (!objects.delete(key)) objects.set(key, object);
}

function toggleAll<T>(objects: Map<bigint, T>, changes: Map<bigint, T>): void {
  for (const [key, object] of changes) toggle(objects, key, object);
}

/**
 * Holds an object for as long as the library may name it, and no longer. One that is added and removed between two
 * marks leaves nothing behind. No key is ever given to a second object.
 */
export class Registry<T> {
  readonly #present = new Map<bigint, T>();
  /** Oldest first. */
  readonly #marks: Mark<T>[] = [];

  has(key: bigint): boolean {
    return this.#present.has(key);
  }

  keys(): bigint[] {
    return [...this.#present.keys()];
  }

  /** Also finds what has been removed, if a mark holds it. */
  find(key: bigint): T | undefined {
    return this.#present.get(key) ?? this.#marks.findLast((mark) => mark.changes.has(key))?.changes.get(key);
  }

  /** Finds only what exists now. */
  get(key: bigint): T | undefined {
    return this.#present.get(key);
  }

  add(key: bigint, object: T): void {
    if (!this.has(key)) this.#toggle(key, object);
  }

  delete(key: bigint): void {
    if (this.has(key)) this.#toggle(key, this.#present.get(key)!);
  }

  #toggle(key: bigint, object: T): void {
    toggle(this.#present, key, object);
    const last = this.#marks.at(-1);
    if (last) toggle(last.changes, key, object);
  }

  /** Each mark that this or `hold` gives needs one `release`. */
  mark(): Mark<T> {
    const last = this.#marks.at(-1);
    if (last?.changes.size === 0) return this.hold(last);
    this.#marks.push(new Mark());
    return this.#marks.at(-1)!;
  }

  hold(mark: Mark<T>): Mark<T> {
    mark.holders++;
    return mark;
  }

  release(mark: Mark<T>): void {
    if (--mark.holders > 0) return;
    const index = this.#marks.indexOf(mark);
    this.#marks.splice(index, 1);
    if (index > 0) toggleAll(this.#marks[index - 1].changes, mark.changes);
    mark.changes.clear();
  }

  /** Makes the present as it was at a mark, in time proportional to the changes since. */
  revert(mark: Mark<T>): void {
    const changes = new Map<bigint, T>();
    for (const later of this.#marks.slice(this.#marks.indexOf(mark))) toggleAll(changes, later.changes);
    for (const [key, object] of changes) this.#toggle(key, object);
  }
}
