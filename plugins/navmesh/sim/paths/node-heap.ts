/** A binary heap of nodes, with the one whose key is least on top. A node's key may fall while it is in the heap. */
export class NodeHeap {
  size = 0;
  readonly #keys: Float64Array;
  readonly #nodes: Int32Array;
  /** By node: one more than its place in `#nodes`, or 0. */
  readonly #places: Int32Array;

  constructor(keys: Float64Array) {
    this.#keys = keys;
    this.#nodes = new Int32Array(keys.length);
    this.#places = new Int32Array(keys.length);
  }

  get top(): number {
    return this.#nodes[0];
  }

  clear(): void {
    while (this.size > 0) this.#places[this.#nodes[--this.size]] = 0;
  }

  /** Adds a node, or moves up one whose key has fallen. */
  update(node: number): void {
    let at = (this.#places[node] || ++this.size) - 1;
    for (let up = (at - 1) >> 1; at > 0 && this.#keys[this.#nodes[up]] > this.#keys[node]; up = (at - 1) >> 1) {
      this.#put(this.#nodes[up], at);
      at = up;
    }
    this.#put(node, at);
  }

  pop(): number {
    const keys = this.#keys;
    const nodes = this.#nodes;
    const top = nodes[0];
    const last = nodes[--this.size];
    let at = 0;
    for (let child = 1; child < this.size; child = at * 2 + 1) {
      if (child + 1 < this.size && keys[nodes[child + 1]] < keys[nodes[child]]) child++;
      if (keys[nodes[child]] >= keys[last]) break;
      this.#put(nodes[child], at);
      at = child;
    }
    this.#put(last, at);
    this.#places[top] = 0;
    return top;
  }

  #put(node: number, at: number): void {
    this.#nodes[at] = node;
    this.#places[node] = at + 1;
  }
}
