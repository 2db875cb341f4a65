// HDF5's two kinds of B-tree. Both are walked in order.
import { damaged } from "../../format.ts";
import { bytesToHold, onceEach, type AddressSpace, type Fields } from "./fields.ts";

/** A node's signature, version, type and checksum. */
const NODE_OVERHEAD = 10;
const DEEPEST = 64;
/** Most writers' version 1 nodes have room for no more children. */
const USUAL_CHILDREN = 64;

/** Version 1. `visit` is given fields that stand at a leaf's key, which the child's address follows. */
export function eachOldRecord(
  space: AddressSpace,
  root: number | undefined,
  keyBytes: number,
  visit: (record: Fields, address: number) => void,
): void {
  const [start, stride] = [8 + 2 * space.addressBytes, keyBytes + space.addressBytes];
  const once = onceEach();
  const walk = (address: number | undefined, expected?: number): void => {
    let node = space.fieldsAt(once(address), start + USUAL_CHILDREN * stride, "TREE");
    const [level, count] = [node.skip(1).unsigned(1), node.unsigned(2)];
    if (level !== (expected ?? level)) throw damaged("an index has a node at the wrong level");
    if (count > USUAL_CHILDREN) node = space.fieldsAt(address, start + count * stride);
    for (let index = 0; index < count; index++) {
      node.position = start + index * stride;
      if (level === 0) visit(node, address! + node.position);
      else walk(node.skip(keyBytes).address(), level - 1);
    }
  };
  walk(root);
}

/** Version 2. `visit` is given fields that stand at a record. */
export function eachRecord(
  space: AddressSpace,
  address: number | undefined,
  visit: (record: Fields, recordBytes: number) => void,
): void {
  const header = space.fieldsAt(address, 64, "BTHD").skip(2);
  const [nodeBytes, recordBytes, height] = [header.unsigned(4), header.unsigned(2), header.unsigned(2)];
  const [root, rootCount] = [header.skip(2).address(), header.unsigned(2)];
  header.verify(space.lengthBytes);
  if (recordBytes === 0 || height > DEEPEST) throw damaged("an index has no valid size");

  // A pointer to a child counts its records, and those below it, in fields just wide enough for a full subtree.
  let most = Math.floor((nodeBytes - NODE_OVERHEAD) / recordBytes);
  const countBytes = bytesToHold(most);
  const pointerBytes = [0, space.addressBytes + countBytes];
  for (let level = 1; level < height; level++) {
    const pointer = pointerBytes[level];
    const records = Math.floor((nodeBytes - NODE_OVERHEAD - pointer) / (recordBytes + pointer));
    most = (records + 1) * most + records;
    pointerBytes.push(pointerBytes[1] + bytesToHold(most));
  }

  const once = onceEach();
  const walk = (place: number | undefined, count: number, level: number): void => {
    const node = space.fieldsAt(once(place), nodeBytes, level > 0 ? "BTIN" : "BTLF").skip(2);
    const start = node.position;
    node.verify(count * recordBytes + (count + 1) * pointerBytes[level]);
    for (let index = 0; index <= count; index++) {
      node.position = start + count * recordBytes + index * pointerBytes[level];
      if (level > 0) walk(node.address(), node.unsigned(countBytes), level - 1);
      node.position = start + index * recordBytes;
      if (index < count) visit(node, recordBytes);
    }
  };
  if (root !== undefined) walk(root, rootCount, height);
}

/** Every record of a version 2 tree. */
export function recordsOf(space: AddressSpace, address: number | undefined): Fields[] {
  const records: Fields[] = [];
  eachRecord(space, address, (record, length) => records.push(space.fieldsOf(record.bytes(length))));
  return records;
}
