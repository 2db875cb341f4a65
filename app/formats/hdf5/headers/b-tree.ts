// HDF5's version 2 B-trees.
import { bytesToHold, type AddressSpace } from "./fields.ts";

/** A node's signature, version, type and checksum. */
const NODE_OVERHEAD = 10;

/** Every record of a tree, in no particular order. */
export function recordsOf(space: AddressSpace, address: number | undefined): Buffer[] {
  const header = space.fieldsAt(address, 64, "BTHD");
  header.skip(2);
  const [nodeBytes, recordBytes, depth] = [header.unsigned(4), header.unsigned(2), header.unsigned(2)];
  header.skip(2);
  const root = { address: header.address(), count: header.unsigned(2), depth };

  // A pointer to a child counts its records, and those below it, in fields just wide enough for a full subtree.
  let most = Math.floor((nodeBytes - NODE_OVERHEAD) / recordBytes);
  const countBytes = bytesToHold(most);
  const totalBytes = [0];
  for (let level = 0; level < depth; level++) {
    const pointerBytes = space.addressBytes + countBytes + totalBytes[level];
    const records = Math.floor((nodeBytes - NODE_OVERHEAD - pointerBytes) / (recordBytes + pointerBytes));
    most = (records + 1) * most + records;
    totalBytes.push(bytesToHold(most));
  }

  const records: Buffer[] = [];
  const nodes = root.count > 0 ? [root] : [];
  // An array's iterator also visits what is added on the way.
  for (const { address, count, depth } of nodes) {
    if (!(recordBytes > 0 && nodes.length * nodeBytes <= space.source.size))
      throw new Error("it is damaged: an index is larger than the file");
    const node = space.fieldsAt(address, nodeBytes, depth > 0 ? "BTIN" : "BTLF");
    node.skip(2);
    for (let index = 0; index < count; index++) records.push(node.bytes(recordBytes));
    for (let index = 0; depth > 0 && index <= count; index++) {
      nodes.push({ address: node.address(), count: node.number(countBytes), depth: depth - 1 });
      node.skip(totalBytes[depth - 1]);
    }
  }
  return records;
}
