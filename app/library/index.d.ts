// Written by `npm run docs`. It is committed so that a package from git has its types before it is built.
/** The tensor library, with PyTorch's names in camelCase. */
declare const torch: Torch;
type Tensor$Instance = Tensor;
declare namespace torch { type Tensor = Tensor$Instance; }
/** Needs neither the types of Node nor those of the DOM. */
interface URL { readonly href: string; }
export { torch };
export type { DType, Tensor };

interface Out { /** Where to write the result. An empty tensor is resized to fit. */
out?: Tensor | readonly Tensor[] | undefined; }
interface Tensor { /** The names of the columns, on a matrix that was loaded from a table with a header. */
columns?: readonly string[] | undefined;
/**
   * The element type.
   * @example torch.arange(3).dtype // "int64"
   */
dtype: DType;
/**
   * The size of each dimension, frozen. In a cell, `x.shape[-1]` and `x.shape[1:]` work.
   * @example torch.zeros(2, 3, 4).shape[1:] // [3, 4]
   */
shape: readonly number[];
/**
   * The number of dimensions.
   * @example torch.zeros(2, 3).ndim // 2
   */
ndim: number;
/**
   * The plain description of this view, from which `Tensor({ cdata })` makes another on any thread.
   * @example torch.zeros(2, 3).t().cdata.strides // [1, 3]
   */
cdata: ViewMetadata;
/**
   * The number of dimensions.
   * @example torch.zeros(2, 3).dim() // 2
   */
dim(): number;
/**
   * The number of elements.
   * @example torch.zeros(2, 3).numel() // 6
   */
numel(): number;
/**
   * The shape, or the size of one dimension.
   * @example torch.zeros(2, 3).size(-1) // 3
   */
size(): readonly number[];
/**
   * The shape, or the size of one dimension.
   * @example torch.zeros(2, 3).size(-1) // 3
   */
size(dim: number): number;
/**
   * How many elements of the storage lie between neighbours, along every dimension or along one.
   * @example torch.zeros(2, 3).stride() // [3, 1]
   */
stride(): readonly number[];
/**
   * How many elements of the storage lie between neighbours, along every dimension or along one.
   * @example torch.zeros(2, 3).stride() // [3, 1]
   */
stride(dim: number): number;
/**
   * The position of the first element in the storage.
   * @example torch.zeros(2, 3)[1].storageOffset() // 3
   */
storageOffset(): number;
/**
   * The bytes in one element.
   * @example torch.zeros(2, 3).elementSize() // 8
   */
elementSize(): number;
/**
   * Whether the elements lie side by side in row-major order.
   * @example torch.zeros(2, 3).t().isContiguous() // false
   */
isContiguous(): boolean;
/**
   * The value of a tensor that has one element.
   * @example torch.tensor([[5]]).item() // 5
   */
item(): number;
/**
   * The elements as nested arrays, or the value of a 0-d tensor.
   * @example torch.eye(2).tolist() // [[1, 0], [0, 1]]
   */
tolist(): any;
/**
   * A copy of the elements in row-major order. Types that JavaScript lacks come as the nearest one that it
   * has.
   * @example torch.FloatTensor([1, 2]).toTypedArray() instanceof Float32Array // true
   */
toTypedArray(): Uint8Array | Int8Array | Int16Array | Int32Array | BigInt64Array | Uint16Array | Uint32Array | BigUint64Array | Float32Array | Float64Array;
/**
   * `x[...indices]`, for use without the syntax.
   * @example torch.eye(3).get(1, torch.slice(0, 2)) // [0, 1]
   */
get(...indices: unknown[]): number & Tensor;
/**
   * `x[...indices] = value`, for use without the syntax.
   * @example torch.zeros(2, 2).set([1, 0], 5) // [[0, 0], [5, 0]]
   */
set(indices: readonly unknown[], value: number | bigint | Tensor | boolean): Tensor;
/**
   * Aligned rows, then the type and size.
   * @example String(torch.tensor([1, 2])) // "1  2\n[torch.DoubleTensor of size 2]"
   */
toString(): string;
/**
   * The digits of a 0-d tensor.
   * @example torch.tensor([1, 2]).mean().toFixed(2) // "1.50"
   */
toFixed(digits?: number | undefined): string;
/**
   * A 0-d tensor to some significant digits.
   * @example torch.tensor([1, 2]).mean().toPrecision(3) // "1.50"
   */
toPrecision(digits?: number | undefined): string;
/**
   * A 0-d tensor with an exponent.
   * @example torch.tensor([1, 2]).mean().toExponential(1) // "1.5e+0"
   */
toExponential(digits?: number | undefined): string;
/**
   * What `JSON.stringify` writes, which is `tolist()`.
   * @example JSON.stringify({ loss: torch.tensor([1, 2]).sum() }) // '{"loss":3}'
   */
toJSON(): any;
/** Walks the first dimension. */
[Symbol.iterator](): Iterator<number & Tensor>;
/**
   * Whether gradients are tracked for this tensor. It can be set on a leaf.
   * @example (torch.ones(1).requiresGrad_() * 2).requiresGrad // true
   */
requiresGrad: boolean;
/**
   * The gradient that `backward` has added up, or null. Only a leaf collects one, unless `retainGrad` is called.
   * @example const x = torch.ones(2).requiresGrad_(); x.sum().backward(); x.sum().backward(); x.grad // [2, 2]
   */
grad: Tensor | null;
/**
   * The same view, not tracked. Assigning to it gives a leaf other elements.
   * @example const x = torch.ones(1).requiresGrad_(); x.data.add_(1); x // [2]
   */
data: Tensor;
/**
   * False for a tracked result of an operation, and true for any other tensor.
   * @example torch.ones(1).requiresGrad_().exp().isLeaf // false
   */
isLeaf: boolean;
/**
   * The name of the recorded step that made this tensor, or null.
   * @example torch.ones(1).requiresGrad_().exp().gradFn // "exp"
   */
gradFn: string | null;
/**
   * Starts tracking gradients for a tensor of a floating type, or with false stops it for a leaf.
   * @example torch.ones(1).requiresGrad_().requiresGrad // true
   */
requiresGrad_(requiresGrad?: boolean | undefined): Tensor;
/**
   * Cuts the tensor off from how it was computed.
   * @example torch.ones(1).requiresGrad_().exp().detach_().requiresGrad // false
   */
detach_(): Tensor;
/**
   * Makes a tracked result collect a `grad`, as a leaf does.
   * @example const y = (torch.ones(1).requiresGrad_() * 2).retainGrad(); (y * 5).backward(); y.grad // [5]
   */
retainGrad(): Tensor;
/**
   * Shows a function this tensor's gradient in each pass. If it gives a tensor, that is used instead, so put
   * braces round an assignment.
   * @example const x = torch.ones(1).requiresGrad_(); x.registerHook((g) => g.clamp(-1, 1)); (x * 9).backward(); x.grad // [1]
   */
registerHook(hook: { (gradient: Tensor): any;
 }): RemovableHandle;
/**
   * Where the elements are kept: "cpu", or a name such as "cuda:0".
   * @example torch.ones(1).device // "cpu"
   */
device: "cpu" | `cuda:${number}`;
/**
   * Whether the elements are on a GPU.
   * @example torch.ones(1).isCuda // false
   */
isCuda: boolean;
/**
   * The size of the first dimension, as Python's `len` gives it.
   * @example torch.zeros(5, 2).length // 5
   */
length: number;
/**
   * A view with the dimensions in reverse order.
   * @example torch.tensor([[1, 2]]).T // [[1], [2]]
   */
T: Tensor;
/**
   * A view with the last two dimensions swapped.
   * @example torch.zeros(5, 2, 3).mT.shape // [5, 3, 2]
   */
mT: Tensor;
/**
   * A view of the real parts.
   * @example torch.complex(torch.tensor([1]), torch.tensor([2])).real // [1]
   */
real: Tensor;
/**
   * A view of the imaginary parts.
   * @example torch.complex(torch.tensor([1]), torch.tensor([2])).imag // [2]
   */
imag: Tensor;
/**
   * The tensor, for Torch7's indexing from 1. Without the syntax, it has `get` and `set`.
   * @example torch.arange(6).view(2, 3).oneBased[2, [1, 2]] // [3, 4]
   */
oneBased: OneBased<Tensor>;

/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm(mat1: Tensor, mat2: Tensor | addmm$0Options, beta?: Operand | null | addmm$0Options, alpha?: Operand | null | addmm$0Options, options?: addmm$0Options): Tensor;
/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm(named: addmm$0Options): Tensor;

/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm_(mat1: Tensor, mat2: Tensor | addmm$0Options, beta?: Operand | null | addmm$0Options, alpha?: Operand | null | addmm$0Options, options?: addmm$0Options): Tensor;
/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm_(named: addmm$0Options): Tensor;

/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv(mat: Tensor, vec: Tensor | addmv$0Options, beta?: Operand | null | addmv$0Options, alpha?: Operand | null | addmv$0Options, options?: addmv$0Options): Tensor;
/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv(named: addmv$0Options): Tensor;

/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv_(mat: Tensor, vec: Tensor | addmv$0Options, beta?: Operand | null | addmv$0Options, alpha?: Operand | null | addmv$0Options, options?: addmv$0Options): Tensor;
/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv_(named: addmv$0Options): Tensor;

/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr(vec1: Tensor, vec2: Tensor | addr$0Options, beta?: Operand | null | addr$0Options, alpha?: Operand | null | addr$0Options, options?: addr$0Options): Tensor;
/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr(named: addr$0Options): Tensor;

/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr_(vec1: Tensor, vec2: Tensor | addr$0Options, beta?: Operand | null | addr$0Options, alpha?: Operand | null | addr$0Options, options?: addr$0Options): Tensor;
/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr_(named: addr$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm(batch1: Tensor, batch2: Tensor | baddbmm$0Options, beta?: Operand | null | baddbmm$0Options, alpha?: Operand | null | baddbmm$0Options, options?: baddbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm(named: baddbmm$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm_(batch1: Tensor, batch2: Tensor | baddbmm$0Options, beta?: Operand | null | baddbmm$0Options, alpha?: Operand | null | baddbmm$0Options, options?: baddbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm_(named: baddbmm$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm(batch1: Tensor, batch2: Tensor | addbmm$0Options, beta?: Operand | null | addbmm$0Options, alpha?: Operand | null | addbmm$0Options, options?: addbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm(named: addbmm$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm_(batch1: Tensor, batch2: Tensor | addbmm$0Options, beta?: Operand | null | addbmm$0Options, alpha?: Operand | null | addbmm$0Options, options?: addbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm_(named: addbmm$0Options): Tensor;

/**
 * Solves `A @ X = input`, where `input2` is the Cholesky factor of `A`.
 * @example torch.choleskySolve(torch.tensor([[8], [22]]), torch.tensor([[2, 0], [1, 3]])) // [[1], [2]]
 */
choleskySolve(input2: Tensor | choleskySolve$0Options, upper?: boolean | null | choleskySolve$0Options, options?: choleskySolve$0Options): Tensor;

/**
 * The inverse of the matrix whose Cholesky factor is `input`.
 * @example torch.choleskyInverse(torch.tensor([[1, 0], [1, 1]])) // [[2, -1], [-1, 1]]
 */
choleskyInverse(upper?: boolean | null | choleskyInverse$0Options, options?: choleskyInverse$0Options): Tensor;

/**
 * The 2-d convolution of an image with a kernel, of `p` images with `p` kernels in pairs, or of `p` images with
 * `[q, p]` kernels, which gives `q` sums. The mode `"V"` keeps the positions where the kernel fits inside the image,
 * and `"F"` all where they overlap.
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[12, 23]]
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]]), "F") // [[1, 12, 23, 30]]
 */
conv2(kernel: Tensor | conv2$0Options, mode?: "V" | "F" | null | conv2$0Options, options?: conv2$0Options): Tensor;

/**
 * The 2-d cross-correlation, which is `conv2` without flipping the kernel.
 * @example torch.xcorr2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[21, 32]]
 */
xcorr2(kernel: Tensor | xcorr2$0Options, mode?: "V" | "F" | null | xcorr2$0Options, options?: xcorr2$0Options): Tensor;

/**
 * The 3-d convolution, which is `conv2` with volumes for images.
 * @example torch.conv3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[12]], [[23]]]
 */
conv3(kernel: Tensor | conv3$0Options, mode?: "V" | "F" | null | conv3$0Options, options?: conv3$0Options): Tensor;

/**
 * The 3-d cross-correlation, which is `conv3` without flipping the kernel.
 * @example torch.xcorr3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[21]], [[32]]]
 */
xcorr3(kernel: Tensor | xcorr3$0Options, mode?: "V" | "F" | null | xcorr3$0Options, options?: xcorr3$0Options): Tensor;

/**
 * The norm of order `p` of all the elements, or along some dimensions; Euclidean by default. `"nuc"` is the sum of a
 * matrix's singular values.
 * @example torch.tensor([[1, -2], [2, 4]]).norm() // 5
 * @example torch.tensor([[1, -2], [2, 4]]).norm(1, 0) // [3, 6]
 */
norm(p?: Tensor | Order | null | norm$0Options, dim?: number | Storage | readonly number[] | null | norm$0Options, keepdim?: boolean | null | norm$0Options, dtype?: DType | null | norm$0Options, options?: norm$0Options): Tensor;

/**
 * The norm of order `p` of `input - other`.
 * @example torch.dist(torch.tensor([1, 1]), torch.tensor([4, 5])) // 5
 */
dist(other: Tensor | dist$0Options, p?: number | Tensor | null | dist$0Options, options?: dist$0Options): Tensor;

/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(p: number | Tensor, dim: number | Tensor, maxnorm: number | Tensor | renorm$0Options, options?: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(named: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(p: number | Tensor, named: renorm$0Options): Tensor;

/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm_(p: number | Tensor, dim: number | Tensor, maxnorm: number | Tensor | renorm$0Options, options?: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm_(named: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm_(p: number | Tensor, named: renorm$0Options): Tensor;

/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
matmul(other: Tensor | matmul$0Options, options?: matmul$0Options): Tensor;

/**
 * The product of two matrices.
 * @example torch.mm(torch.tensor([[1, 2]]), torch.tensor([[3], [4]])) // [[11]]
 */
mm(mat2: Tensor | mm$0Options, options?: mm$0Options): Tensor;

/**
 * The product of a matrix and a vector.
 * @example torch.mv(torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 */
mv(vec: Tensor | mv$0Options, options?: mv$0Options): Tensor;

/**
 * The product of each pair of matrices from two 3-d tensors. Unlike `matmul`, it does not broadcast.
 * @example torch.bmm(torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[3]], [[3]]]
 */
bmm(mat2: Tensor | bmm$0Options, options?: bmm$0Options): Tensor;

/**
 * The sum of the products of two vectors' elements.
 * @example torch.dot(torch.tensor([1, 2]), torch.tensor([3, 4])) // 11
 */
dot(tensor: Tensor | dot$0Options, options?: dot$0Options): Tensor;

/**
 * The matrix of each element of one vector times each element of another.
 * @example torch.outer(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
outer(vec2: Tensor | outer$0Options, options?: outer$0Options): Tensor;

/**
 * The sum of a matrix's diagonal. Integers give int64.
 * @example torch.tensor([[1, 2], [3, 4]]).trace() // 5
 */
trace(options?: trace$0Options): Tensor;

/**
 * `[a, tau]`: the QR decomposition with R in the upper triangle of `a`, and Q as reflectors below it that `tau`
 * scales. `ormqr` and `linalg.householderProduct` take the two.
 * @example torch.geqrf(torch.tensor([[3], [4]])).a // [[-5], [0.5]]
 */
geqrf(options?: geqrf$0Options): ATau;

/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
ormqr(tau: Tensor, other: Tensor | ormqr$0Options, left?: boolean | null | ormqr$0Options, transpose?: boolean | null | ormqr$0Options, options?: ormqr$0Options): Tensor;
/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
ormqr(named: ormqr$0Options): Tensor;

/**
 * The inverse of each square matrix, as `linalg.inv` gives it.
 * @example torch.tensor([[1, 2], [0, 4]]).inverse() // [[1, -0.5], [0, 0.25]]
 */
inverse(options?: inverse$0Options): Tensor;

/**
 * The pseudoinverse, without the singular values below `rcond` times the largest. See `linalg.pinv`.
 * @example torch.tensor([[3, 4]]).pinverse() // [[0.12], [0.16]]
 */
pinverse(rcond?: number | Tensor | null | pinverse$0Options, options?: pinverse$0Options): Tensor;

/**
 * Each square matrix to a whole power, as `linalg.matrixPower` gives it.
 * @example torch.tensor([[1, 1], [0, 1]]).matrixPower(-3) // [[1, -3], [0, 1]]
 */
matrixPower(n: number | Tensor | matrixPower$0Options, options?: matrixPower$0Options): Tensor;

/**
 * The determinant of each square matrix, as `linalg.det` gives it.
 * @example torch.tensor([[1, 2], [3, 4]]).det() // -2
 */
det(options?: det$0Options): Tensor;

/**
 * `[sign, logabsdet]` of each square matrix, as `linalg.slogdet` gives them.
 * @example torch.tensor([[1, 2], [3, 4]]).slogdet().logabsdet // 0.6931
 */
slogdet(options?: slogdet$0Options): SignLogabsdet;

/**
 * The logarithm of each determinant, which is NaN for a negative one.
 * @example torch.tensor([[2, 0], [0, 3]]).logdet() // 1.7918
 */
logdet(options?: logdet$0Options): Tensor;

/**
 * The Cholesky factor, as `linalg.cholesky` gives it.
 * @example torch.tensor([[4, 2], [2, 10]]).cholesky(true) // [[2, 1], [0, 3]]
 */
cholesky(upper?: boolean | null | cholesky$0Options, options?: cholesky$0Options): Tensor;

/**
 * `[Q, R]`, as `linalg.qr` gives them. Without `some`, Q is square.
 * @example torch.tensor([[3], [4]]).qr().Q // [[-0.6], [-0.8]]
 */
qr(some?: boolean | null | qr$0Options, options?: qr$0Options): QR;

/**
 * `[U, S, V]`, for which `input = U @ diag(S) @ V.t()`. Unlike `linalg.svd`, it gives V and not its transpose, and
 * makes U and V square only without `some`. Without `computeUv`, they are zeros.
 * @example torch.ones(2, 5).svd().V.shape // [5, 2]
 */
svd(some?: boolean | null | svd$0Options, computeUv?: boolean | null | svd$0Options, options?: svd$0Options): USV;

/**
 * The cross product, as `linalg.cross` gives it, but by default along the first dimension of size 3.
 * @example torch.tensor([0, 1, 0]).cross(torch.tensor([0, 0, 1])) // [1, 0, 0]
 */
cross(other: Tensor | cross$0Options, dim?: number | Tensor | null | cross$0Options, options?: cross$0Options): Tensor;

/**
 * The outer product of two vectors, as `outer` gives it.
 * @example torch.ger(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
ger(vec2: Tensor | ger$0Options, options?: ger$0Options): Tensor;

/**
 * Adds the derivative of this tensor to the `grad` of each leaf that it was computed from, and frees the graph unless
 * `retainGraph`. A tensor of several elements needs a `gradient` to weigh them. `createGraph` tracks the gradients too.
 * @example const x = torch.tensor([1, 2], { requiresGrad: true }); (x ** 2).sum().backward(); x.grad // [2, 4]
 */
backward(gradient?: Tensor | null | backward$0Options, retainGraph?: boolean | null | backward$0Options, createGraph?: boolean | null | backward$0Options, inputs?: Tensor | readonly Tensor[] | null | backward$0Options, options?: backward$0Options): undefined;

/**
 * `input + alpha * other`, element by element.
 * @example torch.tensor([1, 2]).add(torch.tensor([10, 20]), { alpha: 2 }) // [21, 42]
 */
add(other: Operand | add$0Options, alpha?: Operand | null | add$0Options, options?: add$0Options): Tensor;

/**
 * `input + alpha * other`, element by element.
 * @example torch.tensor([1, 2]).add(torch.tensor([10, 20]), { alpha: 2 }) // [21, 42]
 */
add_(other: Operand | add$0Options, alpha?: Operand | null | add$0Options, options?: add$0Options): Tensor;

/**
 * `input - alpha * other`, element by element.
 * @example torch.tensor([5, 6]).sub(1) // [4, 5]
 */
sub(other: Operand | sub$0Options, alpha?: Operand | null | sub$0Options, options?: sub$0Options): Tensor;

/**
 * `input - alpha * other`, element by element.
 * @example torch.tensor([5, 6]).sub(1) // [4, 5]
 */
sub_(other: Operand | sub$0Options, alpha?: Operand | null | sub$0Options, options?: sub$0Options): Tensor;

/**
 * The element-wise product, which is the operator `.*`.
 * @example torch.tensor([1, 2]).mul(torch.tensor([3, 4])) // [3, 8]
 */
mul(other: Operand | mul$0Options, options?: mul$0Options): Tensor;

/**
 * The element-wise product, which is the operator `.*`.
 * @example torch.tensor([1, 2]).mul(torch.tensor([3, 4])) // [3, 8]
 */
mul_(other: Operand | mul$0Options, options?: mul$0Options): Tensor;

/**
 * Each element to a power, which is the operator `**`.
 * @example torch.tensor([2, 3]).pow(3) // [8, 27]
 */
pow(exponent: Operand | pow$0Options, options?: pow$0Options): Tensor;

/**
 * Each element to a power, which is the operator `**`.
 * @example torch.tensor([2, 3]).pow(3) // [8, 27]
 */
pow_(exponent: Operand | pow$0Options, options?: pow$0Options): Tensor;

/**
 * Each element with its sign reversed.
 * @example torch.tensor([1, -2]).neg() // [-1, 2]
 */
neg(options?: neg$0Options): Tensor;

/**
 * Each element with its sign reversed.
 * @example torch.tensor([1, -2]).neg() // [-1, 2]
 */
neg_(options?: neg$0Options): Tensor;

/**
 * The absolute value of each element, or the magnitude of a complex one.
 * @example torch.tensor([-1, 2]).abs() // [1, 2]
 */
abs(options?: abs$0Options): Tensor;

/**
 * The absolute value of each element, or the magnitude of a complex one.
 * @example torch.tensor([-1, 2]).abs() // [1, 2]
 */
abs_(options?: abs$0Options): Tensor;

/**
 * Each element times itself.
 * @example torch.tensor([-3]).square() // [9]
 */
square(options?: square$0Options): Tensor;

/**
 * Each element times itself.
 * @example torch.tensor([-3]).square() // [9]
 */
square_(options?: square$0Options): Tensor;

/**
 * One over the square root of each element.
 * @example torch.tensor([4]).rsqrt() // [0.5]
 */
rsqrt(options?: rsqrt$0Options): Tensor;

/**
 * One over the square root of each element.
 * @example torch.tensor([4]).rsqrt() // [0.5]
 */
rsqrt_(options?: rsqrt$0Options): Tensor;

/**
 * The square root of each element.
 * @example torch.tensor([4, -1]).sqrt() // [2, NaN]
 */
sqrt(options?: sqrt$0Options): Tensor;

/**
 * The square root of each element.
 * @example torch.tensor([4, -1]).sqrt() // [2, NaN]
 */
sqrt_(options?: sqrt$0Options): Tensor;

/**
 * Each element, or zero where it is negative.
 * @example torch.tensor([-1, 2]).relu() // [0, 2]
 */
relu(options?: relu$0Options): Tensor;

/**
 * Each element, or zero where it is negative.
 * @example torch.tensor([-1, 2]).relu() // [0, 2]
 */
relu_(options?: relu$0Options): Tensor;

/**
 * The bits set in both, which is the operator `&`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseAnd(3) // [2]
 */
bitwiseAnd(other: Operand | bitwiseAnd$0Options, options?: bitwiseAnd$0Options): Tensor;

/**
 * The bits set in both, which is the operator `&`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseAnd(3) // [2]
 */
bitwiseAnd_(other: Operand | bitwiseAnd$0Options, options?: bitwiseAnd$0Options): Tensor;

/**
 * The bits set in either, which is the operator `|`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseOr(3) // [7]
 */
bitwiseOr(other: Operand | bitwiseOr$0Options, options?: bitwiseOr$0Options): Tensor;

/**
 * The bits set in either, which is the operator `|`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseOr(3) // [7]
 */
bitwiseOr_(other: Operand | bitwiseOr$0Options, options?: bitwiseOr$0Options): Tensor;

/**
 * The bits set in just one, which is the operator `^`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseXor(3) // [5]
 */
bitwiseXor(other: Operand | bitwiseXor$0Options, options?: bitwiseXor$0Options): Tensor;

/**
 * The bits set in just one, which is the operator `^`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseXor(3) // [5]
 */
bitwiseXor_(other: Operand | bitwiseXor$0Options, options?: bitwiseXor$0Options): Tensor;

/**
 * Every bit flipped, which is the operator `~`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseNot() // [-7]
 */
bitwiseNot(options?: bitwiseNot$0Options): Tensor;

/**
 * Every bit flipped, which is the operator `~`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseNot() // [-7]
 */
bitwiseNot_(options?: bitwiseNot$0Options): Tensor;

/**
 * Shifts bits up, which is the operator `<<`.
 * @example torch.IntTensor([6]).bitwiseLeftShift(1) // [12]
 */
bitwiseLeftShift(other: Operand | bitwiseLeftShift$0Options, options?: bitwiseLeftShift$0Options): Tensor;

/**
 * Shifts bits up, which is the operator `<<`.
 * @example torch.IntTensor([6]).bitwiseLeftShift(1) // [12]
 */
bitwiseLeftShift_(other: Operand | bitwiseLeftShift$0Options, options?: bitwiseLeftShift$0Options): Tensor;

/**
 * Shifts bits down and keeps the sign, which is the operator `>>`.
 * @example torch.IntTensor([6]).bitwiseRightShift(1) // [3]
 */
bitwiseRightShift(other: Operand | bitwiseRightShift$0Options, options?: bitwiseRightShift$0Options): Tensor;

/**
 * Shifts bits down and keeps the sign, which is the operator `>>`.
 * @example torch.IntTensor([6]).bitwiseRightShift(1) // [3]
 */
bitwiseRightShift_(other: Operand | bitwiseRightShift$0Options, options?: bitwiseRightShift$0Options): Tensor;

/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul(tensor1: Tensor, tensor2: Tensor | addcmul$0Options, value?: Operand | null | addcmul$0Options, options?: addcmul$0Options): Tensor;
/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul(named: addcmul$0Options): Tensor;

/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul_(tensor1: Tensor, tensor2: Tensor | addcmul$0Options, value?: Operand | null | addcmul$0Options, options?: addcmul$0Options): Tensor;
/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul_(named: addcmul$0Options): Tensor;

/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv(tensor1: Tensor, tensor2: Tensor | addcdiv$0Options, value?: Operand | null | addcdiv$0Options, options?: addcdiv$0Options): Tensor;
/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv(named: addcdiv$0Options): Tensor;

/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv_(tensor1: Tensor, tensor2: Tensor | addcdiv$0Options, value?: Operand | null | addcdiv$0Options, options?: addcdiv$0Options): Tensor;
/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv_(named: addcdiv$0Options): Tensor;

/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp(end: Operand, weight: Operand | lerp$0Options, options?: lerp$0Options): Tensor;
/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp(named: lerp$0Options): Tensor;

/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp_(end: Operand, weight: Operand | lerp$0Options, options?: lerp$0Options): Tensor;
/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp_(named: lerp$0Options): Tensor;

/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(condition: Tensor | boolean, input: Operand, other: Operand | where$1Options, options?: where$1Options): Tensor;
/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(named: where$1Options): Tensor;
/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(condition: Tensor | boolean, named: where$1Options): Tensor;

/**
 * Replaces each element, in row-major order, with what a function gives for it. If that is nothing, the
 * element stays.
 * @example torch.tensor([1, 2]).apply_((value) => value * 10) // [10, 20]
 */
apply_(callable: { (...elements: number[]): any;
 } | apply_$0Options, options?: apply_$0Options): Tensor;

/**
 * Like `apply_`, and the function also gets the element of another tensor, which broadcasts or has as many.
 * @example torch.tensor([1, 2]).map_(torch.tensor([5, 0]), (a, b) => Math.max(a, b)) // [5, 2]
 */
map_(tensor: Tensor, callable: { (...elements: number[]): any;
 } | map_$0Options, options?: map_$0Options): Tensor;
/**
 * Like `apply_`, and the function also gets the element of another tensor, which broadcasts or has as many.
 * @example torch.tensor([1, 2]).map_(torch.tensor([5, 0]), (a, b) => Math.max(a, b)) // [5, 2]
 */
map_(named: map_$0Options): Tensor;

/**
 * Like `map_`, with two other tensors.
 * @example torch.tensor([1]).map2_(torch.tensor([2]), torch.tensor([3]), (a, b, c) => a + b * c) // [7]
 */
map2_(x: Tensor, y: Tensor, callable: { (...elements: number[]): any;
 } | map2_$0Options, options?: map2_$0Options): Tensor;
/**
 * Like `map_`, with two other tensors.
 * @example torch.tensor([1]).map2_(torch.tensor([2]), torch.tensor([3]), (a, b, c) => a + b * c) // [7]
 */
map2_(named: map2_$0Options): Tensor;
/**
 * Like `map_`, with two other tensors.
 * @example torch.tensor([1]).map2_(torch.tensor([2]), torch.tensor([3]), (a, b, c) => a + b * c) // [7]
 */
map2_(x: Tensor, named: map2_$0Options): Tensor;

/**
 * Where the two are equal, which is the operator `==`.
 * @example torch.tensor([1, 2, 3]).eq(2) // [false, true, false]
 */
eq(other: Operand | eq$0Options, options?: eq$0Options): Tensor;

/**
 * Where the two are equal, which is the operator `==`.
 * @example torch.tensor([1, 2, 3]).eq(2) // [false, true, false]
 */
eq_(other: Operand | eq$0Options, options?: eq$0Options): Tensor;

/**
 * Where the two differ, which is the operator `!=`.
 * @example torch.tensor([1, 2, 3]).ne(2) // [true, false, true]
 */
ne(other: Operand | ne$0Options, options?: ne$0Options): Tensor;

/**
 * Where the two differ, which is the operator `!=`.
 * @example torch.tensor([1, 2, 3]).ne(2) // [true, false, true]
 */
ne_(other: Operand | ne$0Options, options?: ne$0Options): Tensor;

/**
 * Where `input` is less, which is the operator `<`.
 * @example torch.tensor([1, 2, 3]).lt(2) // [true, false, false]
 */
lt(other: Operand | lt$0Options, options?: lt$0Options): Tensor;

/**
 * Where `input` is less, which is the operator `<`.
 * @example torch.tensor([1, 2, 3]).lt(2) // [true, false, false]
 */
lt_(other: Operand | lt$0Options, options?: lt$0Options): Tensor;

/**
 * Where `input` is less or equal, which is the operator `<=`.
 * @example torch.tensor([1, 2, 3]).le(2) // [true, true, false]
 */
le(other: Operand | le$0Options, options?: le$0Options): Tensor;

/**
 * Where `input` is less or equal, which is the operator `<=`.
 * @example torch.tensor([1, 2, 3]).le(2) // [true, true, false]
 */
le_(other: Operand | le$0Options, options?: le$0Options): Tensor;

/**
 * Where `input` is greater, which is the operator `>`.
 * @example torch.tensor([1, 2, 3]).gt(2) // [false, false, true]
 */
gt(other: Operand | gt$0Options, options?: gt$0Options): Tensor;

/**
 * Where `input` is greater, which is the operator `>`.
 * @example torch.tensor([1, 2, 3]).gt(2) // [false, false, true]
 */
gt_(other: Operand | gt$0Options, options?: gt$0Options): Tensor;

/**
 * Where `input` is greater or equal, which is the operator `>=`.
 * @example torch.tensor([1, 2, 3]).ge(2) // [false, true, true]
 */
ge(other: Operand | ge$0Options, options?: ge$0Options): Tensor;

/**
 * Where `input` is greater or equal, which is the operator `>=`.
 * @example torch.tensor([1, 2, 3]).ge(2) // [false, true, true]
 */
ge_(other: Operand | ge$0Options, options?: ge$0Options): Tensor;

/**
 * The larger of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).maximum(torch.tensor([3, 3])) // [3, 5]
 */
maximum(other: Operand | maximum$0Options, options?: maximum$0Options): Tensor;

/**
 * The smaller of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).minimum(torch.tensor([3, 3])) // [1, 3]
 */
minimum(other: Operand | minimum$0Options, options?: minimum$0Options): Tensor;

/**
 * Where an element is NaN.
 * @example torch.tensor([1, NaN]).isnan() // [false, true]
 */
isnan(options?: isnan$0Options): Tensor;

/**
 * Where an element is infinite.
 * @example torch.tensor([-Infinity, NaN]).isinf() // [true, false]
 */
isinf(options?: isinf$0Options): Tensor;

/**
 * Where an element is neither NaN nor infinite.
 * @example torch.tensor([1, Infinity]).isfinite() // [true, false]
 */
isfinite(options?: isfinite$0Options): Tensor;

/**
 * A contiguous copy.
 * @example const x = torch.tensor([1]); x.clone().add_(1); x // [1]
 */
clone(options?: clone$0Options): Tensor;

/**
 * The tensor itself if its elements lie side by side in row-major order, and otherwise a copy in which they
 * do.
 * @example torch.ones(2, 3).t().contiguous().stride() // [2, 1]
 */
contiguous(options?: contiguous$0Options): Tensor;

/**
 * The tensor in another element type, on a device, or with the type and device of another tensor. It is copied only if
 * either differs, or on request.
 * @example torch.tensor([1.9, -1.9]).to(torch.int32) // [1, -1]
 */
to(other: Tensor | to$0Options, copy?: boolean | null | to$0Options, options?: to$0Options): Tensor;
/**
 * The tensor in another element type, on a device, or with the type and device of another tensor. It is copied only if
 * either differs, or on request.
 * @example torch.tensor([1.9, -1.9]).to(torch.int32) // [1, -1]
 */
to(dtype: DType | to$1Options, copy?: boolean | null | to$1Options, options?: to$1Options): Tensor;
/**
 * The tensor in another element type, on a device, or with the type and device of another tensor. It is copied only if
 * either differs, or on request.
 * @example torch.tensor([1.9, -1.9]).to(torch.int32) // [1, -1]
 */
to(device: string | number | to$2Options, dtype?: DType | null | to$2Options, copy?: boolean | null | to$2Options, nonBlocking?: boolean | null | to$2Options, options?: to$2Options): Tensor;

/**
 * The tensor with another tensor's element type and device.
 * @example torch.tensor([1.5]).typeAs(torch.IntTensor()) // [1]
 */
typeAs(other: Tensor | typeAs$0Options, options?: typeAs$0Options): Tensor;

/**
 * The name of the tensor's class; or, given a class, its name or an element type, the tensor in that type. A class says the device too.
 * @example torch.tensor([1]).type() // "torch.DoubleTensor"
 * @example torch.tensor([1]).type("torch.IntTensor").dtype // "int32"
 */
type(options?: type$0Options): string;
/**
 * The name of the tensor's class; or, given a class, its name or an element type, the tensor in that type. A class says the device too.
 * @example torch.tensor([1]).type() // "torch.DoubleTensor"
 * @example torch.tensor([1]).type("torch.IntTensor").dtype // "int32"
 */
type(dtype: string | { dtype: DType; } | type$1Options, options?: type$1Options): Tensor;

/**
 * The tensor as bool, in which every element but zero is true.
 * @example torch.tensor([0, 2]).bool() // [false, true]
 */
bool(options?: bool$0Options): Tensor;

/**
 * The tensor as uint8.
 * @example torch.IntTensor([257]).byte() // [1]
 */
byte(options?: byte$0Options): Tensor;

/**
 * The tensor as int8.
 * @example torch.IntTensor([255]).char() // [-1]
 */
char(options?: char$0Options): Tensor;

/**
 * The tensor as int16.
 * @example torch.tensor([1.9]).short() // [1]
 */
short(options?: short$0Options): Tensor;

/**
 * The tensor as int32.
 * @example torch.tensor([-1.9]).int() // [-1]
 */
int(options?: int$0Options): Tensor;

/**
 * The tensor as int64.
 * @example torch.tensor([true]).long() // [1]
 */
long(options?: long$0Options): Tensor;

/**
 * The tensor as float16.
 * @example torch.tensor([2049]).half() // [2048]
 */
half(options?: half$0Options): Tensor;

/**
 * The tensor as bfloat16.
 * @example torch.tensor([257]).bfloat16() // [256]
 */
bfloat16(options?: bfloat16$0Options): Tensor;

/**
 * The tensor as float32.
 * @example torch.tensor([1e39]).float() // [Infinity]
 */
float(options?: float$0Options): Tensor;

/**
 * The tensor as float64.
 * @example torch.arange(2).double().dtype // "float64"
 */
double(options?: double$0Options): Tensor;

/**
 * Overwrites the tensor with `src`, which is broadcast and converted, may overlap it, and may be on another device.
 * @example torch.zeros(2, 2).copy_(torch.tensor([1, 2])) // [[1, 2], [1, 2]]
 */
copy_(src: Operand | copy_$0Options, options?: copy_$0Options): Tensor;

/**
 * Sets every element to one value.
 * @example torch.zeros(2).fill_(7) // [7, 7]
 */
fill_(value: Operand | fill_$0Options, options?: fill_$0Options): Tensor;

/**
 * Sets every element to zero.
 * @example torch.ones(2).zero_() // [0, 0]
 */
zero_(options?: zero_$0Options): Tensor;

/**
 * The tensor on the CPU. It is copied only if it is on a GPU.
 * @example torch.ones(1).cpu().device // "cpu"
 */
cpu(options?: cpu$0Options): Tensor;

/**
 * The tensor on a GPU, which is given by its index or name. Without one, which `torch.cuda.isAvailable()` tells, it is an error.
 * @example const x = torch.ones(1); (torch.cuda.isAvailable() ? x.cuda() : x).tolist() // [1]
 */
cuda(device?: string | number | null | cuda$0Options, nonBlocking?: boolean | null | cuda$0Options, options?: cuda$0Options): Tensor;

/**
 * A view of the diagonals across two dimensions, as the last dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).diagonal() // [1, 4]
 */
diagonal(offset?: number | Tensor | null | diagonal$0Options, dim1?: number | Tensor | null | diagonal$0Options, dim2?: number | Tensor | null | diagonal$0Options, options?: diagonal$0Options): Tensor;

/**
 * Square matrices across two dimensions, with the last dimension of `input` on their diagonals.
 * @example torch.tensor([[1, 2]]).diagEmbed() // [[[1, 0], [0, 2]]]
 */
diagEmbed(offset?: number | Tensor | null | diagEmbed$0Options, dim1?: number | Tensor | null | diagEmbed$0Options, dim2?: number | Tensor | null | diagEmbed$0Options, options?: diagEmbed$0Options): Tensor;

/**
 * A matrix with a vector on its diagonal, or a copy of a matrix's diagonal.
 * @example torch.tensor([1, 2]).diag() // [[1, 0], [0, 2]]
 */
diag(diagonal?: number | Tensor | null | diag$0Options, options?: diag$0Options): Tensor;

/**
 * Each matrix with zeros above a diagonal.
 * @example torch.ones(2, 2).tril() // [[1, 0], [1, 1]]
 */
tril(diagonal?: number | Tensor | null | tril$0Options, options?: tril$0Options): Tensor;

/**
 * Each matrix with zeros above a diagonal.
 * @example torch.ones(2, 2).tril() // [[1, 0], [1, 1]]
 */
tril_(diagonal?: number | Tensor | null | tril$0Options, options?: tril$0Options): Tensor;

/**
 * Each matrix with zeros below a diagonal.
 * @example torch.ones(2, 2).triu(1) // [[0, 1], [0, 0]]
 */
triu(diagonal?: number | Tensor | null | triu$0Options, options?: triu$0Options): Tensor;

/**
 * Each matrix with zeros below a diagonal.
 * @example torch.ones(2, 2).triu(1) // [[0, 1], [0, 0]]
 */
triu_(diagonal?: number | Tensor | null | triu$0Options, options?: triu$0Options): Tensor;

/**
 * The distinct elements, or the distinct slices along `dim`, in order. On request it gives
 * `[values, inverseIndices, counts]`, or two of those: each element's place among the values, and their counts.
 * @example torch.tensor([3, 1, 3]).unique() // [1, 3]
 * @example torch.tensor([3, 1, 3]).unique({ returnInverse: true, returnCounts: true }) // [[1, 3], [1, 0, 1], [1, 2]]
 */
unique(sorted?: boolean | null | unique$0Options, returnInverse?: boolean | null | unique$0Options, returnCounts?: boolean | null | unique$0Options, dim?: number | Tensor | null | unique$0Options, options?: unique$0Options): Tensor & Tensor[];

/**
 * The commonest value along a dimension, as `[values, indices]`. The smallest wins a tie, and the index is
 * that of its last occurrence.
 * @example torch.tensor([2, 7, 2, 5]).mode() // [2, 2]
 */
mode(dim?: number | Tensor | null | mode$0Options, keepdim?: boolean | null | mode$0Options, options?: mode$0Options): ValuesIndices;

/**
 * True division, which is the operator `/`: integers give the default floating type. With `roundingMode`
 * "trunc" or "floor", the quotient is whole and keeps the type.
 * @example torch.IntTensor([-7, 7]).div(2) // [-3.5, 3.5]
 * @example torch.IntTensor([-7, 7]).div(2, { roundingMode: "trunc" }) // [-3, 3]
 */
div(other: Operand | div$0Options, roundingMode?: "trunc" | "floor" | null | div$0Options, options?: div$0Options): Tensor;

/**
 * True division, which is the operator `/`: integers give the default floating type. With `roundingMode`
 * "trunc" or "floor", the quotient is whole and keeps the type.
 * @example torch.IntTensor([-7, 7]).div(2) // [-3.5, 3.5]
 * @example torch.IntTensor([-7, 7]).div(2, { roundingMode: "trunc" }) // [-3, 3]
 */
div_(other: Operand | div$0Options, roundingMode?: "trunc" | "floor" | null | div$0Options, options?: div$0Options): Tensor;

/**
 * The quotient, rounded down.
 * @example torch.tensor([-7, 7]).floorDivide(2) // [-4, 3]
 */
floorDivide(other: Operand | floorDivide$0Options, options?: floorDivide$0Options): Tensor;

/**
 * The quotient, rounded down.
 * @example torch.tensor([-7, 7]).floorDivide(2) // [-4, 3]
 */
floorDivide_(other: Operand | floorDivide$0Options, options?: floorDivide$0Options): Tensor;

/**
 * The remainder that has the divisor's sign, which is the operator `%`.
 * @example torch.tensor([-7, 7]).remainder(3) // [2, 1]
 */
remainder(other: Operand | remainder$0Options, options?: remainder$0Options): Tensor;

/**
 * The remainder that has the divisor's sign, which is the operator `%`.
 * @example torch.tensor([-7, 7]).remainder(3) // [2, 1]
 */
remainder_(other: Operand | remainder$0Options, options?: remainder$0Options): Tensor;

/**
 * The remainder that has the dividend's sign, like JavaScript's `%` on numbers.
 * @example torch.tensor([-7, 7]).fmod(3) // [-1, 1]
 */
fmod(other: Operand | fmod$0Options, options?: fmod$0Options): Tensor;

/**
 * The remainder that has the dividend's sign, like JavaScript's `%` on numbers.
 * @example torch.tensor([-7, 7]).fmod(3) // [-1, 1]
 */
fmod_(other: Operand | fmod$0Options, options?: fmod$0Options): Tensor;

/**
 * One over each element.
 * @example torch.tensor([4, 0]).reciprocal() // [0.25, Infinity]
 */
reciprocal(options?: reciprocal$0Options): Tensor;

/**
 * One over each element.
 * @example torch.tensor([4, 0]).reciprocal() // [0.25, Infinity]
 */
reciprocal_(options?: reciprocal$0Options): Tensor;

/**
 * e to the power of each element.
 * @example torch.tensor([0, 1]).exp() // [1, 2.7183]
 */
exp(options?: exp$0Options): Tensor;

/**
 * e to the power of each element.
 * @example torch.tensor([0, 1]).exp() // [1, 2.7183]
 */
exp_(options?: exp$0Options): Tensor;

/**
 * 2 to the power of each element.
 * @example torch.tensor([-1, 3]).exp2() // [0.5, 8]
 */
exp2(options?: exp2$0Options): Tensor;

/**
 * 2 to the power of each element.
 * @example torch.tensor([-1, 3]).exp2() // [0.5, 8]
 */
exp2_(options?: exp2$0Options): Tensor;

/**
 * `exp(x) - 1`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).expm1() * 1e20 // [1]
 */
expm1(options?: expm1$0Options): Tensor;

/**
 * `exp(x) - 1`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).expm1() * 1e20 // [1]
 */
expm1_(options?: expm1$0Options): Tensor;

/**
 * The natural logarithm of each element.
 * @example torch.tensor([1, 0, -1]).log() // [0, -Infinity, NaN]
 */
log(options?: log$0Options): Tensor;

/**
 * The natural logarithm of each element.
 * @example torch.tensor([1, 0, -1]).log() // [0, -Infinity, NaN]
 */
log_(options?: log$0Options): Tensor;

/**
 * The logarithm to base 2.
 * @example torch.tensor([8]).log2() // [3]
 */
log2(options?: log2$0Options): Tensor;

/**
 * The logarithm to base 2.
 * @example torch.tensor([8]).log2() // [3]
 */
log2_(options?: log2$0Options): Tensor;

/**
 * The logarithm to base 10.
 * @example torch.tensor([1000]).log10() // [3]
 */
log10(options?: log10$0Options): Tensor;

/**
 * The logarithm to base 10.
 * @example torch.tensor([1000]).log10() // [3]
 */
log10_(options?: log10$0Options): Tensor;

/**
 * `log(1 + x)`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).log1p() * 1e20 // [1]
 */
log1p(options?: log1p$0Options): Tensor;

/**
 * `log(1 + x)`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).log1p() * 1e20 // [1]
 */
log1p_(options?: log1p$0Options): Tensor;

/**
 * `log(exp(input) + exp(other))`, without overflow.
 * @example torch.tensor([1000]).logaddexp(1000) // [1000.6931]
 */
logaddexp(other: Operand | logaddexp$0Options, options?: logaddexp$0Options): Tensor;

/**
 * The logistic function, `1 / (1 + exp(-x))`.
 * @example torch.tensor([0, 1000]).sigmoid() // [0.5, 1]
 */
sigmoid(options?: sigmoid$0Options): Tensor;

/**
 * The logistic function, `1 / (1 + exp(-x))`.
 * @example torch.tensor([0, 1000]).sigmoid() // [0.5, 1]
 */
sigmoid_(options?: sigmoid$0Options): Tensor;

/**
 * The error function.
 * @example torch.tensor([0, 1]).erf() // [0, 0.8427]
 */
erf(options?: erf$0Options): Tensor;

/**
 * The error function.
 * @example torch.tensor([0, 1]).erf() // [0, 0.8427]
 */
erf_(options?: erf$0Options): Tensor;

/**
 * `1 - erf(x)`, without the loss of digits in the tail.
 * @example torch.tensor([1]).erfc() // [0.1573]
 */
erfc(options?: erfc$0Options): Tensor;

/**
 * `1 - erf(x)`, without the loss of digits in the tail.
 * @example torch.tensor([1]).erfc() // [0.1573]
 */
erfc_(options?: erfc$0Options): Tensor;

/**
 * The logarithm of the absolute value of the gamma function.
 * @example torch.tensor([5]).lgamma().exp() // [24]
 */
lgamma(options?: lgamma$0Options): Tensor;

/**
 * The logarithm of the absolute value of the gamma function.
 * @example torch.tensor([5]).lgamma().exp() // [24]
 */
lgamma_(options?: lgamma$0Options): Tensor;

/**
 * The largest element over some dimensions, or over all. NaN is larger than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amax(0) // [7, 5]
 */
amax(dim?: number | Storage | readonly number[] | null | amax$0Options, keepdim?: boolean | null | amax$0Options, options?: amax$0Options): Tensor;

/**
 * The smallest element over some dimensions, or over all. NaN is smaller than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amin([0, 1]) // 1
 */
amin(dim?: number | Storage | readonly number[] | null | amin$0Options, keepdim?: boolean | null | amin$0Options, options?: amin$0Options): Tensor;

/**
 * The index of the first largest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmax(1) // [1, 0]
 */
argmax(dim?: number | Tensor | null | argmax$0Options, keepdim?: boolean | null | argmax$0Options, options?: argmax$0Options): Tensor;

/**
 * The index of the first smallest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmin() // 0
 */
argmin(dim?: number | Tensor | null | argmin$0Options, keepdim?: boolean | null | argmin$0Options, options?: argmin$0Options): Tensor;

/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(other: Tensor | max$0Options, options?: max$0Options): Tensor;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(options?: max$1Options): Tensor;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(dim: number | Tensor | max$2Options, keepdim?: boolean | null | max$2Options, options?: max$2Options): ValuesIndices;

/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(other: Tensor | min$0Options, options?: min$0Options): Tensor;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(options?: min$1Options): Tensor;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(dim: number | Tensor | min$2Options, keepdim?: boolean | null | min$2Options, options?: min$2Options): ValuesIndices;

/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
gather(dim: number | Tensor, index: Tensor | gather$0Options, options?: gather$0Options): Tensor;
/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
gather(named: gather$0Options): Tensor;

/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
indexSelect(dim: number | Tensor, index: Tensor | indexSelect$0Options, options?: indexSelect$0Options): Tensor;
/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
indexSelect(named: indexSelect$0Options): Tensor;

/**
 * The elements at some positions of the flattened tensor, in the shape of `index`.
 * @example torch.tensor([[1, 2], [3, 4]]).take(torch.LongTensor([0, -1])) // [1, 4]
 */
take(index: Tensor | take$0Options, options?: take$0Options): Tensor;

/**
 * Like `gather`, but the two broadcast and an index may count from the end. Without `dim`, both are
 * flattened.
 * @example const x = torch.tensor([[3, 1], [2, 4]]); x.takeAlongDim(x.argsort(1), 1) // [[1, 3], [2, 4]]
 */
takeAlongDim(indices: Tensor | takeAlongDim$0Options, dim?: number | Tensor | null | takeAlongDim$0Options, options?: takeAlongDim$0Options): Tensor;

/**
 * The elements where a mask is true, as a vector. The two broadcast.
 * @example const x = torch.tensor([1, 5, 7]); x.maskedSelect(x > 3) // [5, 7]
 */
maskedSelect(mask: Tensor | boolean | maskedSelect$0Options, options?: maskedSelect$0Options): Tensor;

/**
 * The indices of the elements that are not zero: a row for each, or with `asTuple` a vector for each
 * dimension.
 * @example torch.tensor([[0, 5], [7, 0]]).nonzero() // [[0, 1], [1, 0]]
 */
nonzero(asTuple?: boolean | null | nonzero$0Options, options?: nonzero$0Options): Tensor & Tensor[];

/**
 * How often each whole number from 0 up occurs in a vector, or the sum of its weights.
 * @example torch.LongTensor([0, 2, 2]).bincount() // [1, 0, 2]
 */
bincount(weights?: Tensor | null | bincount$0Options, minlength?: number | Tensor | null | bincount$0Options, options?: bincount$0Options): Tensor;

/**
 * The counts in `bins` (100) equal bins from `min` to `max`, or over the elements' own range. NaN and
 * elements outside the range are left out.
 * @example torch.tensor([1, 2, 2, 4]).histc(3, 1, 4) // [1, 2, 1]
 */
histc(bins?: number | Tensor | null | histc$0Options, min?: number | Tensor | null | histc$0Options, max?: number | Tensor | null | histc$0Options, options?: histc$0Options): Tensor;

/**
 * Torch7's `histc` for each row of a matrix, with the same bins for all.
 * @example torch.tensor([[0, 0], [0, 1]]).bhistc(2) // [[2, 0], [1, 1]]
 */
bhistc(bins?: number | Tensor | null | bhistc$0Options, min?: number | Tensor | null | bhistc$0Options, max?: number | Tensor | null | bhistc$0Options, options?: bhistc$0Options): Tensor;

/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(splitSize: number | Tensor | split$0Options, dim?: number | Tensor | null | split$0Options, options?: split$0Options): Tensor[];
/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(splitSize: number | Storage | readonly number[] | split$1Options, dim?: number | Tensor | null | split$1Options, options?: split$1Options): Tensor[];

/**
 * At most `chunks` views along a dimension, of one size but for the last.
 * @example torch.arange(5).chunk(2) // [[0, 1, 2], [3, 4]]
 */
chunk(chunks: number | Tensor | chunk$0Options, dim?: number | Tensor | null | chunk$0Options, options?: chunk$0Options): Tensor[];

/**
 * A view of each position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).unbind(1) // [[1, 3], [2, 4]]
 */
unbind(dim?: number | Tensor | null | unbind$0Options, options?: unbind$0Options): Tensor[];

/**
 * The storage that the tensor views.
 * @example torch.arange(6)[2:4].storage().size() // 6
 */
storage(options?: storage$0Options): Storage;

/**
 * The same storage as bytes.
 * @example torch.FloatTensor(3).untypedStorage().size() // 12
 */
untypedStorage(options?: untypedStorage$0Options): Storage;

/**
 * The address of the first element. It tells whether two views start at the same place.
 * @example const x = torch.zeros(4); x[1:].dataPtr() - x.dataPtr() // 8
 */
dataPtr(options?: dataPtr$0Options): number;

/**
 * Whether two tensors have the same shape.
 * @example torch.zeros(2).isSameSize(torch.ones(2)) // true
 */
isSameSize(other: Tensor | isSameSize$0Options, options?: isSameSize$0Options): boolean;

/**
 * Whether the tensor has this shape.
 * @example torch.zeros(2, 3).isSize([2, 3]) // true
 */
isSize(...size: (number | Storage | readonly number[] | isSize$0Options)[]): boolean;

/**
 * Whether two tensors are the same view of the same storage.
 * @example const x = torch.zeros(2); x.isSetTo(x[:]) // true
 */
isSetTo(other: Tensor | isSetTo$0Options, options?: isSetTo$0Options): boolean;

/**
 * Another tensor that is the same view, and is not tracked.
 * @example const x = torch.zeros(2); x.detach().isSetTo(x) // true
 */
detach(options?: detach$0Options): Tensor;

/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
asStrided(size: number | Storage | readonly number[], stride: number | Storage | readonly number[] | asStrided$0Options, storageOffset?: number | Tensor | null | asStrided$0Options, options?: asStrided$0Options): Tensor;
/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
asStrided(named: asStrided$0Options): Tensor;

/**
 * Makes the tensor the same view as another, a view of a storage, or, with no argument, empty. The element
 * type must be its own.
 * @example torch.Tensor().set_(torch.DoubleStorage([1, 2, 3]), 1, [2]) // [2, 3]
 */
set_(source?: Tensor | Storage | null | set_$0Options, storageOffset?: number | Tensor | null | set_$0Options, size?: number | Storage | readonly number[] | null | set_$0Options, stride?: number | Storage | readonly number[] | null | set_$0Options, options?: set_$0Options): Tensor;

/**
 * Gives the tensor another shape over the same storage, which grows if need be. Elements keep their places in
 * the storage, and new ones are zero.
 * @example torch.tensor([1, 2, 3]).resize_(2, 2) // [[1, 2], [3, 0]]
 */
resize_(...size: (number | Storage | readonly number[] | resize_$0Options)[]): Tensor;

/**
 * `resize_` to the shape of another tensor.
 * @example torch.Tensor().resizeAs_(torch.ones(2)) // [0, 0]
 */
resizeAs_(other: Tensor | resizeAs_$0Options, options?: resizeAs_$0Options): Tensor;

/**
 * Makes the tensor its own `asStrided` view.
 * @example torch.arange(4).asStrided_([2], [2]) // [0, 2]
 */
asStrided_(size: number | Storage | readonly number[], stride: number | Storage | readonly number[] | asStrided_$0Options, storageOffset?: number | Tensor | null | asStrided_$0Options, options?: asStrided_$0Options): Tensor;
/**
 * Makes the tensor its own `asStrided` view.
 * @example torch.arange(4).asStrided_([2], [2]) // [0, 2]
 */
asStrided_(named: asStrided_$0Options): Tensor;

/**
 * Makes the tensor its own `squeeze` view.
 * @example torch.zeros(1, 2).squeeze_().shape // [2]
 */
squeeze_(dim?: number | Storage | readonly number[] | null | squeeze_$0Options, options?: squeeze_$0Options): Tensor;

/**
 * Makes the tensor its own `unsqueeze` view.
 * @example torch.zeros(2).unsqueeze_(0).shape // [1, 2]
 */
unsqueeze_(dim: number | Tensor | unsqueeze_$0Options, options?: unsqueeze_$0Options): Tensor;

/**
 * Makes the tensor its own `transpose` view.
 * @example torch.zeros(1, 2, 3).transpose_(0, 2).shape // [3, 2, 1]
 */
transpose_(dim0: number | Tensor, dim1: number | Tensor | transpose_$0Options, options?: transpose_$0Options): Tensor;
/**
 * Makes the tensor its own `transpose` view.
 * @example torch.zeros(1, 2, 3).transpose_(0, 2).shape // [3, 2, 1]
 */
transpose_(named: transpose_$0Options): Tensor;

/**
 * Makes the tensor its own `t` view.
 * @example torch.zeros(2, 3).t_().shape // [3, 2]
 */
t_(options?: t_$0Options): Tensor;

/**
 * Where both are true.
 * @example torch.tensor([0, 2, 2]).logicalAnd(torch.tensor([1, 1, 0])) // [false, true, false]
 */
logicalAnd(other: Operand | logicalAnd$0Options, options?: logicalAnd$0Options): Tensor;

/**
 * Where both are true.
 * @example torch.tensor([0, 2, 2]).logicalAnd(torch.tensor([1, 1, 0])) // [false, true, false]
 */
logicalAnd_(other: Operand | logicalAnd$0Options, options?: logicalAnd$0Options): Tensor;

/**
 * Where either is true.
 * @example torch.tensor([0, 2]).logicalOr(torch.tensor([0, 0])) // [false, true]
 */
logicalOr(other: Operand | logicalOr$0Options, options?: logicalOr$0Options): Tensor;

/**
 * Where either is true.
 * @example torch.tensor([0, 2]).logicalOr(torch.tensor([0, 0])) // [false, true]
 */
logicalOr_(other: Operand | logicalOr$0Options, options?: logicalOr$0Options): Tensor;

/**
 * Where just one is true.
 * @example torch.tensor([0, 2]).logicalXor(torch.tensor([1, 1])) // [true, false]
 */
logicalXor(other: Operand | logicalXor$0Options, options?: logicalXor$0Options): Tensor;

/**
 * Where just one is true.
 * @example torch.tensor([0, 2]).logicalXor(torch.tensor([1, 1])) // [true, false]
 */
logicalXor_(other: Operand | logicalXor$0Options, options?: logicalXor$0Options): Tensor;

/**
 * Where an element is zero.
 * @example torch.tensor([0, 2]).logicalNot() // [true, false]
 */
logicalNot(options?: logicalNot$0Options): Tensor;

/**
 * Where an element is zero.
 * @example torch.tensor([0, 2]).logicalNot() // [true, false]
 */
logicalNot_(options?: logicalNot$0Options): Tensor;

/**
 * Whether any element is true, over some dimensions or all. It is a plain boolean when no dimension remains.
 * @example (torch.tensor([1, 5]) > 3).any() // true
 */
any(dim?: number | Storage | readonly number[] | null | any$0Options, keepdim?: boolean | null | any$0Options, options?: any$0Options): Tensor;

/**
 * Whether every element is true, over some dimensions or all. It is a plain boolean when no dimension
 * remains.
 * @example torch.tensor([[1, 0], [1, 1]]).all(1) // [false, true]
 */
all(dim?: number | Storage | readonly number[] | null | all$0Options, keepdim?: boolean | null | all$0Options, options?: all$0Options): Tensor;

/**
 * Whether two tensors have the same shape and elements. NaN equals nothing.
 * @example torch.tensor([1, 2]).equal(torch.tensor([1, 2])) // true
 */
equal(other: Tensor | equal$0Options, options?: equal$0Options): boolean;

/**
 * Where `abs(input - other) <= atol + rtol * abs(other)`. By default `rtol` is 1e-5 and `atol` is 1e-8.
 * @example torch.tensor([1, 2]).isclose(torch.tensor([1.000001, 2.1])) // [true, false]
 */
isclose(other: Operand | isclose$0Options, rtol?: number | Tensor | null | isclose$0Options, atol?: number | Tensor | null | isclose$0Options, equalNan?: boolean | null | isclose$0Options, options?: isclose$0Options): Tensor;

/**
 * Whether `isclose` holds everywhere.
 * @example torch.tensor([0.1 + 0.2]).allclose(torch.tensor([0.3])) // true
 */
allclose(other: Operand | allclose$0Options, rtol?: number | Tensor | null | allclose$0Options, atol?: number | Tensor | null | allclose$0Options, equalNan?: boolean | null | allclose$0Options, options?: allclose$0Options): boolean;

/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
median(options?: median$0Options): Tensor;
/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
median(dim: number | Tensor | median$1Options, keepdim?: boolean | null | median$1Options, options?: median$1Options): ValuesIndices;

/**
 * The value below which a fraction `q` of the elements lie, along a dimension or over all. Several fractions
 * add a first dimension. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
 * @example torch.tensor([1, 2, 3, 4]).quantile([0.5, 1]) // [2.5, 4]
 */
quantile(q: number | Tensor | readonly number[] | quantile$0Options, dim?: number | Tensor | null | quantile$0Options, keepdim?: boolean | null | quantile$0Options, interpolation?: "linear" | "lower" | "higher" | "nearest" | "midpoint" | null | quantile$0Options, options?: quantile$0Options): Tensor;

/**
 * A copy in reverse order along some dimensions. For a view, use the slice `::-1`.
 * @example torch.tensor([[1, 2], [3, 4]]).flip(1) // [[2, 1], [4, 3]]
 */
flip(...dims: (number | Storage | readonly number[] | flip$0Options)[]): Tensor;

/**
 * A copy with the elements moved on along some dimensions, or along the flattened tensor. Those that fall off
 * the end come back at the start.
 * @example torch.arange(4).roll(1) // [3, 0, 1, 2]
 */
roll(shifts: number | Storage | readonly number[] | roll$0Options, dims?: number | Storage | readonly number[] | null | roll$0Options, options?: roll$0Options): Tensor;

/**
 * A copy with the whole tensor repeated along each dimension. More counts than dimensions add leading ones.
 * @example torch.tensor([1, 2]).repeat(2, 2) // [[1, 2, 1, 2], [1, 2, 1, 2]]
 */
repeat(...repeats: (number | Storage | readonly number[] | repeat$0Options)[]): Tensor;

/**
 * Like `repeat`, but too few counts apply to the last dimensions.
 * @example torch.tensor([[1], [2]]).tile(2) // [[1, 1], [2, 2]]
 */
tile(...dims: (number | Storage | readonly number[] | tile$0Options)[]): Tensor;

/**
 * A copy with each element, or each position along `dim`, repeated in place: by one count, or by a count for
 * each.
 * @example torch.tensor([1, 2]).repeatInterleave(2) // [1, 1, 2, 2]
 * @example torch.tensor([1, 2]).repeatInterleave(torch.LongTensor([3, 1])) // [1, 1, 1, 2]
 */
repeatInterleave(repeats: Operand | repeatInterleave$0Options, dim?: number | Tensor | null | repeatInterleave$0Options, outputSize?: number | Tensor | null | repeatInterleave$0Options, options?: repeatInterleave$0Options): Tensor;

/**
 * The same elements in another shape, of which one size may be -1. A view where possible, and otherwise a
 * copy.
 * @example torch.arange(4).reshape(-1, 2) // [[0, 1], [2, 3]]
 */
reshape(...shape: (number | Storage | readonly number[] | reshape$0Options)[]): Tensor;

/**
 * `reshape` to the shape of another tensor.
 * @example torch.arange(2).reshapeAs(torch.zeros(2, 1)) // [[0], [1]]
 */
reshapeAs(other: Tensor | reshapeAs$0Options, options?: reshapeAs$0Options): Tensor;

/**
 * Like `reshape`, but always a view: an error where the strides do not allow one. Given an element type, it
 * reads the same bytes as that type.
 * @example torch.arange(4).view(2, -1) // [[0, 1], [2, 3]]
 * @example torch.FloatTensor([1]).view(torch.int32) // [0x3f800000]
 */
view(...size: (number | Storage | readonly number[] | view$0Options)[]): Tensor;
/**
 * Like `reshape`, but always a view: an error where the strides do not allow one. Given an element type, it
 * reads the same bytes as that type.
 * @example torch.arange(4).view(2, -1) // [[0, 1], [2, 3]]
 * @example torch.FloatTensor([1]).view(torch.int32) // [0x3f800000]
 */
view(dtype: DType | view$1Options, options?: view$1Options): Tensor;

/**
 * A view with the shape of another tensor.
 * @example torch.arange(2).viewAs(torch.zeros(1, 2)) // [[0, 1]]
 */
viewAs(other: Tensor | viewAs$0Options, options?: viewAs$0Options): Tensor;

/**
 * Joins the dimensions from `startDim` to `endDim` into one.
 * @example torch.zeros(2, 3, 4).flatten(1).shape // [2, 12]
 */
flatten(startDim?: number | Tensor | null | flatten$0Options, endDim?: number | Tensor | null | flatten$0Options, options?: flatten$0Options): Tensor;

/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
unflatten(dim: number | Tensor, sizes: number | Storage | readonly number[] | unflatten$0Options, options?: unflatten$0Options): Tensor;
/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
unflatten(named: unflatten$0Options): Tensor;

/**
 * A view without the dimensions of size 1: all of them, or those among `dim`.
 * @example torch.zeros(1, 3, 1).squeeze().shape // [3]
 */
squeeze(dim?: number | Storage | readonly number[] | null | squeeze$0Options, options?: squeeze$0Options): Tensor;

/**
 * A view with a new dimension of size 1.
 * @example torch.zeros(3).unsqueeze(-1).shape // [3, 1]
 */
unsqueeze(dim: number | Tensor | unsqueeze$0Options, options?: unsqueeze$0Options): Tensor;

/**
 * Each element rounded down.
 * @example torch.tensor([-1.5, 1.5]).floor() // [-2, 1]
 */
floor(options?: floor$0Options): Tensor;

/**
 * Each element rounded down.
 * @example torch.tensor([-1.5, 1.5]).floor() // [-2, 1]
 */
floor_(options?: floor$0Options): Tensor;

/**
 * Each element rounded up.
 * @example torch.tensor([-1.5, 1.5]).ceil() // [-1, 2]
 */
ceil(options?: ceil$0Options): Tensor;

/**
 * Each element rounded up.
 * @example torch.tensor([-1.5, 1.5]).ceil() // [-1, 2]
 */
ceil_(options?: ceil$0Options): Tensor;

/**
 * Each element rounded toward zero.
 * @example torch.tensor([-1.5, 1.5]).trunc() // [-1, 1]
 */
trunc(options?: trunc$0Options): Tensor;

/**
 * Each element rounded toward zero.
 * @example torch.tensor([-1.5, 1.5]).trunc() // [-1, 1]
 */
trunc_(options?: trunc$0Options): Tensor;

/**
 * Each element rounded to a number of decimals, which may be negative. A half goes to the even neighbour.
 * @example torch.tensor([0.5, 1.5, 2.5]).round() // [0, 2, 2]
 * @example torch.tensor([3.14159]).round({ decimals: 2 }) // [3.14]
 */
round(decimals?: number | Tensor | null | round$0Options, options?: round$0Options): Tensor;

/**
 * Each element rounded to a number of decimals, which may be negative. A half goes to the even neighbour.
 * @example torch.tensor([0.5, 1.5, 2.5]).round() // [0, 2, 2]
 * @example torch.tensor([3.14159]).round({ decimals: 2 }) // [3.14]
 */
round_(decimals?: number | Tensor | null | round$0Options, options?: round$0Options): Tensor;

/**
 * What `trunc` cuts off.
 * @example torch.tensor([-1.25, 2.5]).frac() // [-0.25, 0.5]
 */
frac(options?: frac$0Options): Tensor;

/**
 * What `trunc` cuts off.
 * @example torch.tensor([-1.25, 2.5]).frac() // [-0.25, 0.5]
 */
frac_(options?: frac$0Options): Tensor;

/**
 * -1, 0 or 1. NaN gives 0.
 * @example torch.tensor([-3, 0, 2]).sign() // [-1, 0, 1]
 */
sign(options?: sign$0Options): Tensor;

/**
 * -1, 0 or 1. NaN gives 0.
 * @example torch.tensor([-3, 0, 2]).sign() // [-1, 0, 1]
 */
sign_(options?: sign$0Options): Tensor;

/**
 * Each element brought within `min` and `max`, one of which may be left out. NaN stays NaN.
 * @example torch.tensor([-5, 0.5, 5]).clamp(0, 1) // [0, 0.5, 1]
 * @example torch.tensor([-5, 5]).clamp({ max: 0 }) // [-5, 0]
 */
clamp(min?: Operand | null | clamp$0Options, max?: Operand | null | clamp$0Options, options?: clamp$0Options): Tensor;

/**
 * Each element brought within `min` and `max`, one of which may be left out. NaN stays NaN.
 * @example torch.tensor([-5, 0.5, 5]).clamp(0, 1) // [0, 0.5, 1]
 * @example torch.tensor([-5, 5]).clamp({ max: 0 }) // [-5, 0]
 */
clamp_(min?: Operand | null | clamp$0Options, max?: Operand | null | clamp$0Options, options?: clamp$0Options): Tensor;

/**
 * Each element, raised to `min` where it is lower.
 * @example torch.tensor([-5, 5]).clampMin(0) // [0, 5]
 */
clampMin(min: Operand | clampMin$0Options, options?: clampMin$0Options): Tensor;

/**
 * Each element, raised to `min` where it is lower.
 * @example torch.tensor([-5, 5]).clampMin(0) // [0, 5]
 */
clampMin_(min: Operand | clampMin$0Options, options?: clampMin$0Options): Tensor;

/**
 * Each element, lowered to `max` where it is higher.
 * @example torch.tensor([-5, 5]).clampMax(0) // [-5, 0]
 */
clampMax(max: Operand | clampMax$0Options, options?: clampMax$0Options): Tensor;

/**
 * Each element, lowered to `max` where it is higher.
 * @example torch.tensor([-5, 5]).clampMax(0) // [-5, 0]
 */
clampMax_(max: Operand | clampMax$0Options, options?: clampMax$0Options): Tensor;

/**
 * Replaces NaN with `nan` (0), and the infinities with `posinf` and `neginf` (the type's extreme numbers).
 * @example torch.tensor([NaN, Infinity, 1]).nanToNum({ posinf: 99 }) // [0, 99, 1]
 */
nanToNum(nan?: number | Tensor | null | nanToNum$0Options, posinf?: number | Tensor | null | nanToNum$0Options, neginf?: number | Tensor | null | nanToNum$0Options, options?: nanToNum$0Options): Tensor;

/**
 * Replaces NaN with `nan` (0), and the infinities with `posinf` and `neginf` (the type's extreme numbers).
 * @example torch.tensor([NaN, Infinity, 1]).nanToNum({ posinf: 99 }) // [0, 99, 1]
 */
nanToNum_(nan?: number | Tensor | null | nanToNum$0Options, posinf?: number | Tensor | null | nanToNum$0Options, neginf?: number | Tensor | null | nanToNum$0Options, options?: nanToNum$0Options): Tensor;

/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
cumsum(dim: number | Tensor | cumsum$0Options, dtype?: DType | null | cumsum$0Options, options?: cumsum$0Options): Tensor;

/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
cumsum_(dim: number | Tensor | cumsum$0Options, dtype?: DType | null | cumsum$0Options, options?: cumsum$0Options): Tensor;

/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
cumprod(dim: number | Tensor | cumprod$0Options, dtype?: DType | null | cumprod$0Options, options?: cumprod$0Options): Tensor;

/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
cumprod_(dim: number | Tensor | cumprod$0Options, dtype?: DType | null | cumprod$0Options, options?: cumprod$0Options): Tensor;

/**
 * The largest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([1, 3, 2]).cummax(0).values // [1, 3, 3]
 */
cummax(dim: number | Tensor | cummax$0Options, options?: cummax$0Options): ValuesIndices;

/**
 * The smallest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([3, 1, 2]).cummin(0).indices // [0, 1, 1]
 */
cummin(dim: number | Tensor | cummin$0Options, options?: cummin$0Options): ValuesIndices;

/**
 * The differences between neighbours along a dimension, taken `n` times, after joining on `prepend` and
 * `append`.
 * @example torch.tensor([1, 4, 9, 16]).diff() // [3, 5, 7]
 */
diff(n?: number | Tensor | null | diff$0Options, dim?: number | Tensor | null | diff$0Options, prepend?: Tensor | null | diff$0Options, append?: Tensor | null | diff$0Options, options?: diff$0Options): Tensor;

/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(dim: number | Tensor, index: Tensor, src: Tensor | scatter$0Options, reduce?: "add" | "multiply" | null | scatter$0Options, options?: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(dim: number | Tensor, named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(dim: number | Tensor, index: Tensor, value: Operand | scatter$1Options, reduce?: "add" | "multiply" | null | scatter$1Options, options?: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(named: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(dim: number | Tensor, named: scatter$1Options): Tensor;

/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(dim: number | Tensor, index: Tensor, src: Tensor | scatter$0Options, reduce?: "add" | "multiply" | null | scatter$0Options, options?: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(dim: number | Tensor, named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(dim: number | Tensor, index: Tensor, value: Operand | scatter$1Options, reduce?: "add" | "multiply" | null | scatter$1Options, options?: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(named: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter_(dim: number | Tensor, named: scatter$1Options): Tensor;

/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(dim: number | Tensor, index: Tensor, src: Tensor | scatterAdd$0Options, options?: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(named: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(dim: number | Tensor, named: scatterAdd$0Options): Tensor;

/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd_(dim: number | Tensor, index: Tensor, src: Tensor | scatterAdd$0Options, options?: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd_(named: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd_(dim: number | Tensor, named: scatterAdd$0Options): Tensor;

/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(dim: number | Tensor, index: Tensor, source: Tensor | indexAdd$0Options, alpha?: Operand | null | indexAdd$0Options, options?: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(named: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(dim: number | Tensor, named: indexAdd$0Options): Tensor;

/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd_(dim: number | Tensor, index: Tensor, source: Tensor | indexAdd$0Options, alpha?: Operand | null | indexAdd$0Options, options?: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd_(named: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd_(dim: number | Tensor, named: indexAdd$0Options): Tensor;

/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(dim: number | Tensor, index: Tensor, source: Tensor | indexCopy$0Options, options?: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(named: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(dim: number | Tensor, named: indexCopy$0Options): Tensor;

/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy_(dim: number | Tensor, index: Tensor, source: Tensor | indexCopy$0Options, options?: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy_(named: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy_(dim: number | Tensor, named: indexCopy$0Options): Tensor;

/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(dim: number | Tensor, index: Tensor, value: Operand | indexFill$0Options, options?: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(named: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(dim: number | Tensor, named: indexFill$0Options): Tensor;

/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill_(dim: number | Tensor, index: Tensor, value: Operand | indexFill$0Options, options?: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill_(named: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill_(dim: number | Tensor, named: indexFill$0Options): Tensor;

/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill(mask: Tensor | boolean, value: Operand | maskedFill$0Options, options?: maskedFill$0Options): Tensor;
/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill(named: maskedFill$0Options): Tensor;

/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill_(mask: Tensor | boolean, value: Operand | maskedFill$0Options, options?: maskedFill$0Options): Tensor;
/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill_(named: maskedFill$0Options): Tensor;

/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter(mask: Tensor | boolean, source: Tensor | maskedScatter$0Options, options?: maskedScatter$0Options): Tensor;
/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter(named: maskedScatter$0Options): Tensor;

/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter_(mask: Tensor | boolean, source: Tensor | maskedScatter$0Options, options?: maskedScatter$0Options): Tensor;
/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter_(named: maskedScatter$0Options): Tensor;

/**
 * `exp(x)`, scaled so that it adds up to 1 along a dimension. It does not overflow. The input is first converted to `dtype`.
 * @example torch.tensor([1000, 1000, -Infinity]).softmax(0) // [0.5, 0.5, 0]
 */
softmax(dim: number | Tensor | softmax$0Options, dtype?: DType | null | softmax$0Options, options?: softmax$0Options): Tensor;

/**
 * The logarithm of `softmax`, which stays finite where that rounds to 0.
 * @example torch.tensor([0, -1000]).logSoftmax(0) // [0, -1000]
 */
logSoftmax(dim: number | Tensor | logSoftmax$0Options, dtype?: DType | null | logSoftmax$0Options, options?: logSoftmax$0Options): Tensor;

/**
 * The indices that sort the elements along a dimension.
 * @example torch.tensor([30, 10, 20]).argsort() // [1, 2, 0]
 */
argsort(dim?: number | Tensor | null | argsort$0Options, descending?: boolean | null | argsort$0Options, stable?: boolean | null | argsort$0Options, options?: argsort$0Options): Tensor;

/**
 * The elements in order along a dimension, as `[values, indices]`.
 * @example torch.tensor([30, 10, 20]).sort({ descending: true }) // [[30, 20, 10], [0, 2, 1]]
 */
sort(dim?: number | Tensor | null | sort$0Options, descending?: boolean | null | sort$0Options, stable?: boolean | null | sort$0Options, options?: sort$0Options): ValuesIndices;

/**
 * The `k` largest or smallest elements along a dimension, in order, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).topk(2).values // [9, 5]
 */
topk(k: number | Tensor | topk$0Options, dim?: number | Tensor | null | topk$0Options, largest?: boolean | null | topk$0Options, sorted?: boolean | null | topk$0Options, options?: topk$0Options): ValuesIndices;

/**
 * The `k`th smallest element along a dimension, counting from 1, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).kthvalue(2) // [5, 2]
 */
kthvalue(k: number | Tensor | kthvalue$0Options, dim?: number | Tensor | null | kthvalue$0Options, keepdim?: boolean | null | kthvalue$0Options, options?: kthvalue$0Options): ValuesIndices;

/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
var(dim?: number | Storage | readonly number[] | null | var$0Options, unbiased?: boolean | null | var$0Options, keepdim?: boolean | null | var$0Options, correction?: number | Tensor | null | var$0Options, options?: var$0Options): Tensor;
/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
var(unbiased: boolean | var$1Options, options?: var$1Options): Tensor;

/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
std(dim?: number | Storage | readonly number[] | null | std$0Options, unbiased?: boolean | null | std$0Options, keepdim?: boolean | null | std$0Options, correction?: number | Tensor | null | std$0Options, options?: std$0Options): Tensor;
/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
std(unbiased: boolean | std$1Options, options?: std$1Options): Tensor;

/**
 * The covariance matrix of the rows, each of which is a variable. `fweights` counts each observation, and
 * `aweights` weighs it.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).cov() // [[1, -2], [-2, 4]]
 */
cov(correction?: number | Tensor | null | cov$0Options, fweights?: Tensor | null | cov$0Options, aweights?: Tensor | null | cov$0Options, options?: cov$0Options): Tensor;

/**
 * Pearson's correlation between each pair of rows.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).corrcoef() // [[1, -1], [-1, 1]]
 */
corrcoef(options?: corrcoef$0Options): Tensor;

/**
 * The sum over some dimensions, or over all. Integers give int64. With `dtype`, elements are converted first.
 * @example torch.tensor([[1, 5], [7, 3]]).sum(1, true) // [[6], [10]]
 */
sum(dim?: number | Storage | readonly number[] | null | sum$0Options, keepdim?: boolean | null | sum$0Options, dtype?: DType | null | sum$0Options, options?: sum$0Options): Tensor;

/**
 * The mean over some dimensions, or over all. Integers give the default floating type.
 * @example torch.tensor([[1, 5], [7, 3]]).mean({ dim: 0 }) // [4, 4]
 */
mean(dim?: number | Storage | readonly number[] | null | mean$0Options, keepdim?: boolean | null | mean$0Options, dtype?: DType | null | mean$0Options, options?: mean$0Options): Tensor;

/**
 * The product over some dimensions, or over all. Integers give int64.
 * @example torch.tensor([2, 3, 4]).prod() // 24
 */
prod(dim?: number | Storage | readonly number[] | null | prod$0Options, keepdim?: boolean | null | prod$0Options, dtype?: DType | null | prod$0Options, options?: prod$0Options): Tensor;

/**
 * How many elements are not zero, over some dimensions or all.
 * @example torch.tensor([0, 5, NaN]).countNonzero() // 2
 */
countNonzero(dim?: number | Storage | readonly number[] | null | countNonzero$0Options, options?: countNonzero$0Options): Tensor;

/**
 * The sum of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nansum() // 3
 */
nansum(dim?: number | Storage | readonly number[] | null | nansum$0Options, keepdim?: boolean | null | nansum$0Options, dtype?: DType | null | nansum$0Options, options?: nansum$0Options): Tensor;

/**
 * The mean of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nanmean() // 1.5
 */
nanmean(dim?: number | Storage | readonly number[] | null | nanmean$0Options, keepdim?: boolean | null | nanmean$0Options, dtype?: DType | null | nanmean$0Options, options?: nanmean$0Options): Tensor;

/**
 * `log(sum(exp(x)))` over some dimensions, or over all, without overflow.
 * @example torch.tensor([1000, 1000]).logsumexp(0) // 1000.6931
 */
logsumexp(dim?: number | Storage | readonly number[] | null | logsumexp$0Options, keepdim?: boolean | null | logsumexp$0Options, options?: logsumexp$0Options): Tensor;

/**
 * The sine of each element.
 * @example torch.tensor([0, Math.PI / 2]).sin() // [0, 1]
 */
sin(options?: sin$0Options): Tensor;

/**
 * The sine of each element.
 * @example torch.tensor([0, Math.PI / 2]).sin() // [0, 1]
 */
sin_(options?: sin$0Options): Tensor;

/**
 * The cosine of each element.
 * @example torch.tensor([0, Math.PI]).cos() // [1, -1]
 */
cos(options?: cos$0Options): Tensor;

/**
 * The cosine of each element.
 * @example torch.tensor([0, Math.PI]).cos() // [1, -1]
 */
cos_(options?: cos$0Options): Tensor;

/**
 * The tangent of each element.
 * @example torch.tensor([Math.PI / 4]).tan() // [1]
 */
tan(options?: tan$0Options): Tensor;

/**
 * The tangent of each element.
 * @example torch.tensor([Math.PI / 4]).tan() // [1]
 */
tan_(options?: tan$0Options): Tensor;

/**
 * The inverse sine.
 * @example torch.tensor([1, 2]).asin() // [1.5708, NaN]
 */
asin(options?: asin$0Options): Tensor;

/**
 * The inverse sine.
 * @example torch.tensor([1, 2]).asin() // [1.5708, NaN]
 */
asin_(options?: asin$0Options): Tensor;

/**
 * The inverse cosine.
 * @example torch.tensor([1, -1]).acos() // [0, 3.1416]
 */
acos(options?: acos$0Options): Tensor;

/**
 * The inverse cosine.
 * @example torch.tensor([1, -1]).acos() // [0, 3.1416]
 */
acos_(options?: acos$0Options): Tensor;

/**
 * The inverse tangent.
 * @example torch.tensor([1]).atan() // [0.7854]
 */
atan(options?: atan$0Options): Tensor;

/**
 * The inverse tangent.
 * @example torch.tensor([1]).atan() // [0.7854]
 */
atan_(options?: atan$0Options): Tensor;

/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
atan2(other: Operand | atan2$0Options, options?: atan2$0Options): Tensor;

/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
atan2_(other: Operand | atan2$0Options, options?: atan2$0Options): Tensor;

/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
hypot(other: Operand | hypot$0Options, options?: hypot$0Options): Tensor;

/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
hypot_(other: Operand | hypot$0Options, options?: hypot$0Options): Tensor;

/**
 * The hyperbolic sine.
 * @example torch.tensor([1]).sinh() // [1.1752]
 */
sinh(options?: sinh$0Options): Tensor;

/**
 * The hyperbolic sine.
 * @example torch.tensor([1]).sinh() // [1.1752]
 */
sinh_(options?: sinh$0Options): Tensor;

/**
 * The hyperbolic cosine.
 * @example torch.tensor([1]).cosh() // [1.5431]
 */
cosh(options?: cosh$0Options): Tensor;

/**
 * The hyperbolic cosine.
 * @example torch.tensor([1]).cosh() // [1.5431]
 */
cosh_(options?: cosh$0Options): Tensor;

/**
 * The hyperbolic tangent.
 * @example torch.tensor([1, 100]).tanh() // [0.7616, 1]
 */
tanh(options?: tanh$0Options): Tensor;

/**
 * The hyperbolic tangent.
 * @example torch.tensor([1, 100]).tanh() // [0.7616, 1]
 */
tanh_(options?: tanh$0Options): Tensor;

/**
 * The inverse hyperbolic sine.
 * @example torch.tensor([1]).asinh() // [0.8814]
 */
asinh(options?: asinh$0Options): Tensor;

/**
 * The inverse hyperbolic sine.
 * @example torch.tensor([1]).asinh() // [0.8814]
 */
asinh_(options?: asinh$0Options): Tensor;

/**
 * The inverse hyperbolic cosine.
 * @example torch.tensor([1, 2]).acosh() // [0, 1.317]
 */
acosh(options?: acosh$0Options): Tensor;

/**
 * The inverse hyperbolic cosine.
 * @example torch.tensor([1, 2]).acosh() // [0, 1.317]
 */
acosh_(options?: acosh$0Options): Tensor;

/**
 * The inverse hyperbolic tangent.
 * @example torch.tensor([0.5, 1]).atanh() // [0.5493, Infinity]
 */
atanh(options?: atanh$0Options): Tensor;

/**
 * The inverse hyperbolic tangent.
 * @example torch.tensor([0.5, 1]).atanh() // [0.5493, Infinity]
 */
atanh_(options?: atanh$0Options): Tensor;

/**
 * A view with the dimensions in another order.
 * @example torch.zeros(2, 3, 4).permute(2, 0, 1).shape // [4, 2, 3]
 */
permute(...dims: (number | Storage | readonly number[] | permute$0Options)[]): Tensor;

/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
transpose(dim0: number | Tensor, dim1: number | Tensor | transpose$0Options, options?: transpose$0Options): Tensor;
/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
transpose(named: transpose$0Options): Tensor;

/**
 * The transpose of a matrix, as a view. A vector stays as it is.
 * @example torch.tensor([[1, 2]]).t() // [[1], [2]]
 */
t(options?: t$0Options): Tensor;

/**
 * A view that repeats dimensions of size 1, and takes no memory. A size of -1 keeps the dimension as it is.
 * @example torch.tensor([[1], [2]]).expand(-1, 2) // [[1, 1], [2, 2]]
 */
expand(...size: (number | Storage | readonly number[] | expand$0Options)[]): Tensor;

/**
 * A view expanded to the shape of another tensor.
 * @example torch.tensor([7]).expandAs(torch.zeros(2)) // [7, 7]
 */
expandAs(other: Tensor | expandAs$0Options, options?: expandAs$0Options): Tensor;

/**
 * A view expanded to a shape.
 * @example torch.tensor([1, 2]).broadcastTo([2, 2]) // [[1, 2], [1, 2]]
 */
broadcastTo(...size: (number | Storage | readonly number[] | broadcastTo$0Options)[]): Tensor;

/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
select(dim: number | Tensor, index: number | Tensor | select$0Options, options?: select$0Options): Tensor;
/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
select(named: select$0Options): Tensor;

/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(dim: number | Tensor, start: number | Tensor, length: number | Tensor | narrow$0Options, options?: narrow$0Options): Tensor;
/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(named: narrow$0Options): Tensor;
/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(dim: number | Tensor, named: narrow$0Options): Tensor;

/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
movedim(source: number | Storage | readonly number[], destination: number | Storage | readonly number[] | movedim$0Options, options?: movedim$0Options): Tensor;
/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
movedim(named: movedim$0Options): Tensor;

/**
 * A view of the windows of `size` elements, `step` apart, along a dimension. Each window is in a new last
 * dimension.
 * @example torch.arange(5).unfold(0, 3, 2) // [[0, 1, 2], [2, 3, 4]]
 */
unfold(dimension: number | Tensor, size: number | Tensor, step: number | Tensor | unfold$0Options, options?: unfold$0Options): Tensor;
/**
 * A view of the windows of `size` elements, `step` apart, along a dimension. Each window is in a new last
 * dimension.
 * @example torch.arange(5).unfold(0, 3, 2) // [[0, 1, 2], [2, 3, 4]]
 */
unfold(named: unfold$0Options): Tensor;
/**
 * A view of the windows of `size` elements, `step` apart, along a dimension. Each window is in a new last
 * dimension.
 * @example torch.arange(5).unfold(0, 3, 2) // [[0, 1, 2], [2, 3, 4]]
 */
unfold(dimension: number | Tensor, named: unfold$0Options): Tensor;

/**
 * Indices drawn with chances in proportion to the weights in a vector, or in each row of a matrix.
 * @example torch.tensor([0, 5, 0]).multinomial(2, true) // [1, 1]
 */
multinomial(numSamples: number | Tensor | multinomial$0Options, replacement?: boolean | null | multinomial$0Options, generator?: Generator | null | multinomial$0Options, options?: multinomial$0Options): Tensor;

/**
 * Fills the tensor with normal numbers.
 * @example torch.empty(100000).normal_(5, 2).mean().round() // 5
 */
normal_(mean?: number | Tensor | null | normal_$0Options, std?: number | Tensor | null | normal_$0Options, generator?: Generator | null | normal_$0Options, options?: normal_$0Options): Tensor;

/**
 * Fills the tensor with numbers spread evenly over [from, to).
 * @example torch.empty(2).uniform_(5, 6).floor() // [5, 5]
 */
uniform_(from?: number | Tensor | null | uniform_$0Options, to?: number | Tensor | null | uniform_$0Options, generator?: Generator | null | uniform_$0Options, options?: uniform_$0Options): Tensor;

/**
 * Fills the tensor with numbers whose logarithms are normal, with this mean (1) and deviation (2).
 * @example (torch.empty(9).logNormal_() > 0).all() // true
 */
logNormal_(mean?: number | Tensor | null | logNormal_$0Options, std?: number | Tensor | null | logNormal_$0Options, generator?: Generator | null | logNormal_$0Options, options?: logNormal_$0Options): Tensor;

/**
 * Fills the tensor with waiting times, at the rate `lambd`.
 * @example torch.empty(100000).exponential_(0.5).mean().round() // 2
 */
exponential_(lambd?: number | Tensor | null | exponential_$0Options, generator?: Generator | null | exponential_$0Options, options?: exponential_$0Options): Tensor;

/**
 * Fills the tensor with numbers from Cauchy's distribution.
 * @example torch.empty(100000).cauchy_(5).median().round() // 5
 */
cauchy_(median?: number | Tensor | null | cauchy_$0Options, sigma?: number | Tensor | null | cauchy_$0Options, generator?: Generator | null | cauchy_$0Options, options?: cauchy_$0Options): Tensor;

/**
 * Fills the tensor with whole numbers from `from` (0) up to but not including `to`. One argument is `to`, and
 * without it they go as high as the type holds them all.
 * @example torch.empty(2).random_(3, 4) // [3, 3]
 */
random_(to: number | bigint | Tensor | random_$0Options, generator?: Generator | null | random_$0Options, options?: random_$0Options): Tensor;
/**
 * Fills the tensor with whole numbers from `from` (0) up to but not including `to`. One argument is `to`, and
 * without it they go as high as the type holds them all.
 * @example torch.empty(2).random_(3, 4) // [3, 3]
 */
random_(from?: number | bigint | Tensor | null | random_$1Options, to?: number | bigint | Tensor | null | random_$1Options, generator?: Generator | null | random_$1Options, options?: random_$1Options): Tensor;

/**
 * 1 with the probability in each element, and otherwise 0. With `p`, the tensor gives only the shape and
 * type.
 * @example torch.tensor([0, 1]).bernoulli() // [0, 1]
 */
bernoulli(p?: number | Tensor | null | bernoulli$0Options, generator?: Generator | null | bernoulli$0Options, options?: bernoulli$0Options): Tensor;

/**
 * Fills the tensor with 1 at probability `p` (0.5), a number or a tensor, and otherwise 0.
 * @example torch.empty(2).bernoulli_(1) // [1, 1]
 */
bernoulli_(p?: Operand | null | bernoulli_$0Options, generator?: Generator | null | bernoulli_$0Options, options?: bernoulli_$0Options): Tensor;

/**
 * Fills the tensor with the number of tries, from 1, up to the first success at probability `p`. A count too
 * large for an integer type becomes its highest value.
 * @example torch.empty(100000).geometric_(0.25).mean().round() // 4
 */
geometric_(p: number | Tensor | geometric_$0Options, generator?: Generator | null | geometric_$0Options, options?: geometric_$0Options): Tensor; }
declare namespace torch.nn { type Module = Module$Instance;
type ModuleDict = ModuleDict$Instance;
type ModuleList = ModuleList$Instance;
type Sequential = Sequential$Instance;
type ParameterList = ParameterList$Instance;
type ReLU = ReLU$Instance;
type ReLU6 = ReLU6$Instance;
type LeakyReLU = LeakyReLU$Instance;
type ELU = ELU$Instance;
type Hardtanh = Hardtanh$Instance;
type Softplus = Softplus$Instance;
type GELU = GELU$Instance;
type SiLU = SiLU$Instance;
type Mish = Mish$Instance;
type Sigmoid = Sigmoid$Instance;
type LogSigmoid = LogSigmoid$Instance;
type Tanh = Tanh$Instance;
type GLU = GLU$Instance;
type Softmax = Softmax$Instance;
type LogSoftmax = LogSoftmax$Instance;
type MultiheadAttention = MultiheadAttention$Instance;
type Conv1d = Conv1d$Instance;
type Conv2d = Conv2d$Instance;
type Conv3d = Conv3d$Instance;
type ConvTranspose1d = ConvTranspose1d$Instance;
type ConvTranspose2d = ConvTranspose2d$Instance;
type ConvTranspose3d = ConvTranspose3d$Instance;
type Dropout = Dropout$Instance;
type Dropout2d = Dropout2d$Instance;
type Embedding = Embedding$Instance;
type Linear = Linear$Instance;
type Identity = Identity$Instance;
type Flatten = Flatten$Instance;
type Unflatten = Unflatten$Instance;
type CrossEntropyLoss = CrossEntropyLoss$Instance;
type NLLLoss = NLLLoss$Instance;
type MSELoss = MSELoss$Instance;
type L1Loss = L1Loss$Instance;
type SmoothL1Loss = SmoothL1Loss$Instance;
type HuberLoss = HuberLoss$Instance;
type BCELoss = BCELoss$Instance;
type BCEWithLogitsLoss = BCEWithLogitsLoss$Instance;
type KLDivLoss = KLDivLoss$Instance;
type BatchNorm1d = BatchNorm1d$Instance;
type BatchNorm2d = BatchNorm2d$Instance;
type BatchNorm3d = BatchNorm3d$Instance;
type LayerNorm = LayerNorm$Instance;
type RMSNorm = RMSNorm$Instance;
type GroupNorm = GroupNorm$Instance;
type MaxPool1d = MaxPool1d$Instance;
type MaxPool2d = MaxPool2d$Instance;
type MaxPool3d = MaxPool3d$Instance;
type AvgPool1d = AvgPool1d$Instance;
type AvgPool2d = AvgPool2d$Instance;
type AvgPool3d = AvgPool3d$Instance;
type AdaptiveMaxPool1d = AdaptiveMaxPool1d$Instance;
type AdaptiveMaxPool2d = AdaptiveMaxPool2d$Instance;
type AdaptiveMaxPool3d = AdaptiveMaxPool3d$Instance;
type AdaptiveAvgPool1d = AdaptiveAvgPool1d$Instance;
type AdaptiveAvgPool2d = AdaptiveAvgPool2d$Instance;
type AdaptiveAvgPool3d = AdaptiveAvgPool3d$Instance;
type TransformerEncoderLayer = TransformerEncoderLayer$Instance;
type Upsample = Upsample$Instance; type Parameter = Tensor; }
interface Linalg {

/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
matmul(input: Tensor, other: Tensor | linalg$matmul$0Options, options?: linalg$matmul$0Options): Tensor;
/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
matmul(named: linalg$matmul$0Options): Tensor;

/**
 * The lower triangle `L` for which `L @ L.t()` is the symmetric positive definite `A`, or with `upper`, its
 * transpose. Only that triangle of `A` is read.
 * @example torch.linalg.cholesky(torch.tensor([[4, 2], [2, 10]])) // [[2, 0], [1, 3]]
 */
cholesky(A: Tensor | linalg$cholesky$0Options, upper?: boolean | null | linalg$cholesky$0Options, options?: linalg$cholesky$0Options): Tensor;

/**
 * The cross product of the vectors along a dimension of size 3, broadcast over the others.
 * @example torch.linalg.cross(torch.tensor([1, 0, 0]), torch.tensor([0, 1, 0])) // [0, 0, 1]
 */
cross(input: Tensor, other: Tensor | linalg$cross$0Options, dim?: number | Tensor | null | linalg$cross$0Options, options?: linalg$cross$0Options): Tensor;
/**
 * The cross product of the vectors along a dimension of size 3, broadcast over the others.
 * @example torch.linalg.cross(torch.tensor([1, 0, 0]), torch.tensor([0, 1, 0])) // [0, 0, 1]
 */
cross(named: linalg$cross$0Options): Tensor;

/**
 * The determinant of each square matrix.
 * @example torch.linalg.det(torch.tensor([[2, 0], [0, 3]])) // 6
 */
det(A: Tensor | linalg$det$0Options, options?: linalg$det$0Options): Tensor;

/**
 * `[sign, logabsdet]`: the determinant's sign and the logarithm of its size, which is finite where `det` overflows.
 * @example torch.linalg.slogdet(torch.tensor([[0, 1], [2, 0]])).sign // -1
 * @example torch.linalg.slogdet(torch.eye(400) * 10).logabsdet // 921.034
 */
slogdet(A: Tensor | linalg$slogdet$0Options, options?: linalg$slogdet$0Options): SignLogabsdet;

/**
 * `[eigenvalues, eigenvectors]` of each symmetric matrix: ascending values, and a unit column for each. Only the
 * lower triangle is read, or with `"U"` the upper.
 * @example torch.linalg.eigh(torch.tensor([[2, 1], [1, 2]])).eigenvalues // [1, 3]
 */
eigh(A: Tensor | linalg$eigh$0Options, uplo?: "U" | "L" | null | linalg$eigh$0Options, options?: linalg$eigh$0Options): EigenvaluesEigenvectors;

/**
 * The eigenvalues of each symmetric matrix, ascending. Only the lower triangle is read, or with `"U"` the upper.
 * @example torch.linalg.eigvalsh(torch.tensor([[2, 1], [1, 2]])) // [1, 3]
 */
eigvalsh(A: Tensor | linalg$eigvalsh$0Options, uplo?: "U" | "L" | null | linalg$eigvalsh$0Options, options?: linalg$eigvalsh$0Options): Tensor;

/**
 * `[eigenvalues, eigenvectors]` of each square matrix: values in no special order, and a unit column for each. Both
 * are complex, so take `.real`, `.imag` or `.abs()` to compute with them.
 * @example torch.linalg.eig(torch.tensor([[2, 1], [0, 3]])).eigenvalues.real // [2, 3]
 */
eig(A: Tensor | linalg$eig$0Options, options?: linalg$eig$0Options): EigenvaluesEigenvectors;

/**
 * The complex eigenvalues of each square matrix, in no special order.
 * @example torch.linalg.eigvals(torch.tensor([[0, -1], [1, 0]])).imag // [1, -1]
 */
eigvals(A: Tensor | linalg$eigvals$0Options, options?: linalg$eigvals$0Options): Tensor;

/**
 * `[solution, residuals, rank, singularValues]` for the `X` that brings `A @ X` nearest to `B`, or the smallest such
 * `X`. Directions weaker than `rcond` times the strongest are ignored. As in PyTorch, the default driver `"gelsy"`
 * leaves the squared residuals and the singular values empty, `"gelsd"` and `"gelss"` compute them, and `"gels"`
 * assumes full rank.
 * @example torch.linalg.lstsq(torch.tensor([[1, 0], [1, 1], [1, 2]]), torch.tensor([1, 3, 5])).solution // [1, 2]
 * @example torch.linalg.lstsq(torch.ones(2, 1), torch.tensor([1, 3]), { driver: "gelsd" }).residuals // [2]
 */
lstsq(A: Tensor, B: Tensor | linalg$lstsq$0Options, rcond?: number | Tensor | null | linalg$lstsq$0Options, driver?: "gels" | "gelsy" | "gelsd" | "gelss" | null | linalg$lstsq$0Options, options?: linalg$lstsq$0Options): SolutionResidualsRankSingularValues;
/**
 * `[solution, residuals, rank, singularValues]` for the `X` that brings `A @ X` nearest to `B`, or the smallest such
 * `X`. Directions weaker than `rcond` times the strongest are ignored. As in PyTorch, the default driver `"gelsy"`
 * leaves the squared residuals and the singular values empty, `"gelsd"` and `"gelss"` compute them, and `"gels"`
 * assumes full rank.
 * @example torch.linalg.lstsq(torch.tensor([[1, 0], [1, 1], [1, 2]]), torch.tensor([1, 3, 5])).solution // [1, 2]
 * @example torch.linalg.lstsq(torch.ones(2, 1), torch.tensor([1, 3]), { driver: "gelsd" }).residuals // [2]
 */
lstsq(named: linalg$lstsq$0Options): SolutionResidualsRankSingularValues;

/**
 * `[P, L, U]`, whose product is `A`: a permutation, a lower triangle with ones on its diagonal, and an upper triangle.
 * @example torch.linalg.lu(torch.tensor([[1, 3], [2, 4]])).U // [[2, 4], [0, 1]]
 */
lu(A: Tensor | linalg$lu$0Options, pivot?: true | null | linalg$lu$0Options, options?: linalg$lu$0Options): PLU;

/**
 * `[LU, pivots]`, the compact LU decomposition that `luSolve` takes. As in PyTorch, the pivots count rows from 1.
 * @example torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])).LU // [[2, 4], [0.5, 1]]
 */
luFactor(A: Tensor | linalg$luFactor$0Options, pivot?: true | null | linalg$luFactor$0Options, options?: linalg$luFactor$0Options): LUPivots;

/**
 * Solves `A @ X = B` from the results of `luFactor(A)`, or `X @ A = B` unless `left`. `adjoint` transposes `A`.
 * @example torch.linalg.luSolve(...torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])), torch.tensor([[7], [10]])) // [[1], [2]]
 */
luSolve(LU: Tensor, pivots: Tensor, B: Tensor | linalg$luSolve$0Options, left?: boolean | null | linalg$luSolve$0Options, adjoint?: boolean | null | linalg$luSolve$0Options, options?: linalg$luSolve$0Options): Tensor;
/**
 * Solves `A @ X = B` from the results of `luFactor(A)`, or `X @ A = B` unless `left`. `adjoint` transposes `A`.
 * @example torch.linalg.luSolve(...torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])), torch.tensor([[7], [10]])) // [[1], [2]]
 */
luSolve(named: linalg$luSolve$0Options): Tensor;
/**
 * Solves `A @ X = B` from the results of `luFactor(A)`, or `X @ A = B` unless `left`. `adjoint` transposes `A`.
 * @example torch.linalg.luSolve(...torch.linalg.luFactor(torch.tensor([[1, 3], [2, 4]])), torch.tensor([[7], [10]])) // [[1], [2]]
 */
luSolve(LU: Tensor, named: linalg$luSolve$0Options): Tensor;

/**
 * The norm of order `ord` over some dimensions, or over all. An order of ±Infinity gives the largest or smallest
 * absolute value, and 0 counts the elements that are not zero.
 * @example torch.linalg.vectorNorm(torch.tensor([3, -4])) // 5
 * @example torch.linalg.vectorNorm(torch.tensor([[3, -4], [1, 1]]), 1, { dim: 1 }) // [7, 2]
 */
vectorNorm(x: Tensor | linalg$vectorNorm$0Options, ord?: number | Tensor | null | linalg$vectorNorm$0Options, dim?: number | Storage | readonly number[] | null | linalg$vectorNorm$0Options, keepdim?: boolean | null | linalg$vectorNorm$0Options, dtype?: DType | null | linalg$vectorNorm$0Options, options?: linalg$vectorNorm$0Options): Tensor;

/**
 * The norm of each matrix: Frobenius (`"fro"`), the sum of the singular values (`"nuc"`), or the largest column sum
 * (1), singular value (2) or row sum (Infinity). A negative order takes the smallest instead.
 * @example torch.linalg.matrixNorm(torch.tensor([[1, -2], [2, 4]])) // 5
 * @example torch.linalg.matrixNorm(torch.tensor([[1, -2], [2, 4]]), 1) // 6
 */
matrixNorm(A: Tensor | linalg$matrixNorm$0Options, ord?: Tensor | Order | null | linalg$matrixNorm$0Options, dim?: number | Storage | readonly number[] | null | linalg$matrixNorm$0Options, keepdim?: boolean | null | linalg$matrixNorm$0Options, dtype?: DType | null | linalg$matrixNorm$0Options, options?: linalg$matrixNorm$0Options): Tensor;

/**
 * `vectorNorm` over one dimension, or `matrixNorm` over two. With neither `ord` nor `dim`, the Euclidean norm of all
 * the elements.
 * @example torch.linalg.norm(torch.tensor([[3, 4], [5, 12]]), { dim: 1 }) // [5, 13]
 * @example torch.linalg.norm(torch.tensor([[3, 4], [5, 12]]), Infinity) // 17
 */
norm(input: Tensor | linalg$norm$0Options, ord?: Tensor | Order | null | linalg$norm$0Options, dim?: number | Storage | readonly number[] | null | linalg$norm$0Options, keepdim?: boolean | null | linalg$norm$0Options, dtype?: DType | null | linalg$norm$0Options, options?: linalg$norm$0Options): Tensor;

/**
 * The first columns of the orthogonal matrix Q that the results of `geqrf` stand for, in the shape of `A`.
 * @example torch.linalg.householderProduct(...torch.geqrf(torch.tensor([[3], [4]]))) // [[-0.6], [-0.8]]
 */
householderProduct(A: Tensor, tau: Tensor | linalg$householderProduct$0Options, options?: linalg$householderProduct$0Options): Tensor;
/**
 * The first columns of the orthogonal matrix Q that the results of `geqrf` stand for, in the shape of `A`.
 * @example torch.linalg.householderProduct(...torch.geqrf(torch.tensor([[3], [4]]))) // [[-0.6], [-0.8]]
 */
householderProduct(named: linalg$householderProduct$0Options): Tensor;

/**
 * `[Q, R]`, whose product is `A`: orthonormal columns, and an upper triangle. Q is square in the mode `"complete"`,
 * and empty in the mode `"r"`.
 * @example torch.linalg.qr(torch.tensor([[3, 1], [4, 3]])).R // [[-5, -3], [0, 1]]
 */
qr(A: Tensor | linalg$qr$0Options, mode?: "reduced" | "complete" | "r" | null | linalg$qr$0Options, options?: linalg$qr$0Options): QR;

/**
 * The number of singular values above both `atol` and `rtol` times the largest; by default, above rounding error. A
 * tolerance by position is absolute. `hermitian` reads the lower triangle as a symmetric matrix.
 * @example torch.linalg.matrixRank(torch.tensor([[1, 2], [2, 4]])) // 1
 * @example torch.linalg.matrixRank(torch.tensor([[1, 0], [0, 0.01]]), { rtol: 0.1 }) // 1
 */
matrixRank(A: Tensor, tol: Operand | linalg$matrixRank$0Options, hermitian?: boolean | null | linalg$matrixRank$0Options, options?: linalg$matrixRank$0Options): Tensor;
/**
 * The number of singular values above both `atol` and `rtol` times the largest; by default, above rounding error. A
 * tolerance by position is absolute. `hermitian` reads the lower triangle as a symmetric matrix.
 * @example torch.linalg.matrixRank(torch.tensor([[1, 2], [2, 4]])) // 1
 * @example torch.linalg.matrixRank(torch.tensor([[1, 0], [0, 0.01]]), { rtol: 0.1 }) // 1
 */
matrixRank(named: linalg$matrixRank$0Options): Tensor;
/**
 * The number of singular values above both `atol` and `rtol` times the largest; by default, above rounding error. A
 * tolerance by position is absolute. `hermitian` reads the lower triangle as a symmetric matrix.
 * @example torch.linalg.matrixRank(torch.tensor([[1, 2], [2, 4]])) // 1
 * @example torch.linalg.matrixRank(torch.tensor([[1, 0], [0, 0.01]]), { rtol: 0.1 }) // 1
 */
matrixRank(A: Tensor | linalg$matrixRank$1Options, atol?: Operand | null | linalg$matrixRank$1Options, rtol?: Operand | null | linalg$matrixRank$1Options, hermitian?: boolean | null | linalg$matrixRank$1Options, options?: linalg$matrixRank$1Options): Tensor;

/**
 * The Moore-Penrose pseudoinverse, from the singular values that `matrixRank` counts with the same `atol`, `rtol` and
 * `hermitian`. A tolerance by position is relative.
 * @example torch.linalg.pinv(torch.tensor([[1, 1], [1, 1]])) // [[0.25, 0.25], [0.25, 0.25]]
 */
pinv(A: Tensor, rcond: Operand | linalg$pinv$0Options, hermitian?: boolean | null | linalg$pinv$0Options, options?: linalg$pinv$0Options): Tensor;
/**
 * The Moore-Penrose pseudoinverse, from the singular values that `matrixRank` counts with the same `atol`, `rtol` and
 * `hermitian`. A tolerance by position is relative.
 * @example torch.linalg.pinv(torch.tensor([[1, 1], [1, 1]])) // [[0.25, 0.25], [0.25, 0.25]]
 */
pinv(named: linalg$pinv$0Options): Tensor;
/**
 * The Moore-Penrose pseudoinverse, from the singular values that `matrixRank` counts with the same `atol`, `rtol` and
 * `hermitian`. A tolerance by position is relative.
 * @example torch.linalg.pinv(torch.tensor([[1, 1], [1, 1]])) // [[0.25, 0.25], [0.25, 0.25]]
 */
pinv(A: Tensor | linalg$pinv$1Options, atol?: Operand | null | linalg$pinv$1Options, rtol?: Operand | null | linalg$pinv$1Options, hermitian?: boolean | null | linalg$pinv$1Options, options?: linalg$pinv$1Options): Tensor;

/**
 * `[U, S, Vh]`, the singular value decomposition `A = U @ diag(S) @ Vh`, with `S` descending. `U` and `Vh` are
 * square, or without `fullMatrices`, have one vector for each value.
 * @example torch.linalg.svd(torch.tensor([[0, 2], [3, 0]])).S // [3, 2]
 * @example torch.linalg.svd(torch.ones(5, 2), { fullMatrices: false }).U.shape // [5, 2]
 */
svd(A: Tensor | linalg$svd$0Options, fullMatrices?: boolean | null | linalg$svd$0Options, options?: linalg$svd$0Options): USVh;

/**
 * The singular values of each matrix, descending.
 * @example torch.linalg.svdvals(torch.tensor([[0, 2], [3, 0]])) // [3, 2]
 */
svdvals(A: Tensor | linalg$svdvals$0Options, options?: linalg$svdvals$0Options): Tensor;

/**
 * The `X` for which `A @ X = B`, or `X @ A = B` unless `left`. `A` is square and not singular; `B` holds matrices
 * or vectors.
 * @example torch.linalg.solve(torch.tensor([[2, 1], [1, 3]]), torch.tensor([4, 7])) // [1, 2]
 */
solve(A: Tensor, B: Tensor | linalg$solve$0Options, left?: boolean | null | linalg$solve$0Options, options?: linalg$solve$0Options): Tensor;
/**
 * The `X` for which `A @ X = B`, or `X @ A = B` unless `left`. `A` is square and not singular; `B` holds matrices
 * or vectors.
 * @example torch.linalg.solve(torch.tensor([[2, 1], [1, 3]]), torch.tensor([4, 7])) // [1, 2]
 */
solve(named: linalg$solve$0Options): Tensor;

/**
 * Like `solve`, but quicker, reading only the upper or lower triangle of `A`. `unitriangular` takes the diagonal
 * for ones.
 * @example torch.linalg.solveTriangular(torch.tensor([[2, 1], [0, 3]]), torch.tensor([[4], [6]]), { upper: true }) // [[1], [2]]
 */
solveTriangular(A: Tensor, B: Tensor, upper: boolean | linalg$solveTriangular$0Options, left?: boolean | null | linalg$solveTriangular$0Options, unitriangular?: boolean | null | linalg$solveTriangular$0Options, options?: linalg$solveTriangular$0Options): Tensor;
/**
 * Like `solve`, but quicker, reading only the upper or lower triangle of `A`. `unitriangular` takes the diagonal
 * for ones.
 * @example torch.linalg.solveTriangular(torch.tensor([[2, 1], [0, 3]]), torch.tensor([[4], [6]]), { upper: true }) // [[1], [2]]
 */
solveTriangular(named: linalg$solveTriangular$0Options): Tensor;
/**
 * Like `solve`, but quicker, reading only the upper or lower triangle of `A`. `unitriangular` takes the diagonal
 * for ones.
 * @example torch.linalg.solveTriangular(torch.tensor([[2, 1], [0, 3]]), torch.tensor([[4], [6]]), { upper: true }) // [[1], [2]]
 */
solveTriangular(A: Tensor, named: linalg$solveTriangular$0Options): Tensor;

/**
 * The inverse of each square matrix. To multiply by it, `solve` is quicker and more accurate.
 * @example torch.linalg.inv(torch.tensor([[1, 2], [0, 4]])) // [[1, -0.5], [0, 0.25]]
 */
inv(A: Tensor | linalg$inv$0Options, options?: linalg$inv$0Options): Tensor;

/**
 * Each square matrix multiplied by itself `n` times. A negative `n` raises the inverse.
 * @example torch.linalg.matrixPower(torch.tensor([[1, 1], [1, 0]]), 10) // [[89, 55], [55, 34]]
 */
matrixPower(A: Tensor, n: number | Tensor | linalg$matrixPower$0Options, options?: linalg$matrixPower$0Options): Tensor;
/**
 * Each square matrix multiplied by itself `n` times. A negative `n` raises the inverse.
 * @example torch.linalg.matrixPower(torch.tensor([[1, 1], [1, 0]]), 10) // [[89, 55], [55, 34]]
 */
matrixPower(named: linalg$matrixPower$0Options): Tensor; }
interface linalg$matmul$0Options extends Out { input?: Tensor; other?: Tensor; }
interface linalg$cholesky$0Options extends Out { A?: Tensor; upper?: boolean | null; }
interface linalg$cross$0Options extends Out { input?: Tensor; other?: Tensor; dim?: number | Tensor | null; }
interface linalg$det$0Options extends Out { A?: Tensor; }
interface linalg$slogdet$0Options extends Out { A?: Tensor; }
interface linalg$eigh$0Options extends Out { A?: Tensor; uplo?: "U" | "L" | null; }
interface linalg$eigvalsh$0Options extends Out { A?: Tensor; uplo?: "U" | "L" | null; }
interface linalg$eig$0Options extends Out { A?: Tensor; }
interface linalg$eigvals$0Options extends Out { A?: Tensor; }
interface linalg$lstsq$0Options extends Out { A?: Tensor; B?: Tensor; rcond?: number | Tensor | null; driver?: "gels" | "gelsy" | "gelsd" | "gelss" | null; }
interface linalg$lu$0Options extends Out { A?: Tensor; pivot?: true | null; }
interface linalg$luFactor$0Options extends Out { A?: Tensor; pivot?: true | null; }
interface linalg$luSolve$0Options extends Out { LU?: Tensor; pivots?: Tensor; B?: Tensor; left?: boolean | null; adjoint?: boolean | null; }
interface linalg$vectorNorm$0Options extends Out { x?: Tensor; ord?: number | Tensor | null; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface linalg$matrixNorm$0Options extends Out { A?: Tensor; ord?: Tensor | Order | null; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface linalg$norm$0Options extends Out { input?: Tensor; ord?: Tensor | Order | null; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface linalg$householderProduct$0Options extends Out { A?: Tensor; tau?: Tensor; }
interface linalg$qr$0Options extends Out { A?: Tensor; mode?: "reduced" | "complete" | "r" | null; }
interface linalg$matrixRank$0Options extends Out { A?: Tensor; tol?: Operand; hermitian?: boolean | null; }
interface linalg$matrixRank$1Options extends Out { A?: Tensor; atol?: Operand | null; rtol?: Operand | null; hermitian?: boolean | null; }
interface linalg$pinv$0Options extends Out { A?: Tensor; rcond?: Operand; hermitian?: boolean | null; }
interface linalg$pinv$1Options extends Out { A?: Tensor; atol?: Operand | null; rtol?: Operand | null; hermitian?: boolean | null; }
interface linalg$svd$0Options extends Out { A?: Tensor; fullMatrices?: boolean | null; }
interface linalg$svdvals$0Options extends Out { A?: Tensor; }
interface linalg$solve$0Options extends Out { A?: Tensor; B?: Tensor; left?: boolean | null; }
interface linalg$solveTriangular$0Options extends Out { A?: Tensor; B?: Tensor; upper?: boolean; left?: boolean | null; unitriangular?: boolean | null; }
interface linalg$inv$0Options extends Out { A?: Tensor; }
interface linalg$matrixPower$0Options extends Out { A?: Tensor; n?: number | Tensor; }
interface Autograd { Function: CustomFunction;

/**
 * Compares a function's derivatives, for each float64 input that requires gradients, with finite differences. It gives
 * true, or throws and names the first that differs; without `raiseException` it then gives false.
 * @example torch.autograd.gradcheck((x) => x.sin() .* x, [torch.randn(3).requiresGrad_()]) // true
 */
gradcheck(func: { (...inputs: any[]): any;
 }, inputs: Tensor | readonly unknown[] | autograd$gradcheck$0Options, eps?: number | Tensor | null | autograd$gradcheck$0Options, atol?: number | Tensor | null | autograd$gradcheck$0Options, rtol?: number | Tensor | null | autograd$gradcheck$0Options, raiseException?: boolean | null | autograd$gradcheck$0Options, options?: autograd$gradcheck$0Options): boolean;
/**
 * Compares a function's derivatives, for each float64 input that requires gradients, with finite differences. It gives
 * true, or throws and names the first that differs; without `raiseException` it then gives false.
 * @example torch.autograd.gradcheck((x) => x.sin() .* x, [torch.randn(3).requiresGrad_()]) // true
 */
gradcheck(named: autograd$gradcheck$0Options): boolean;

/**
 * `backward` for several results in one pass.
 * @example const x = torch.ones(1).requiresGrad_(); torch.autograd.backward([x * 2, x * 3]); x.grad // [5]
 */
backward(tensors: Tensor | readonly Tensor[] | autograd$backward$0Options, gradTensors?: Tensor | readonly (Tensor | null)[] | null | autograd$backward$0Options, retainGraph?: boolean | null | autograd$backward$0Options, createGraph?: boolean | null | autograd$backward$0Options, inputs?: Tensor | readonly Tensor[] | null | autograd$backward$0Options, options?: autograd$backward$0Options): undefined;

/**
 * An array with the gradient of `outputs` for each of `inputs`. No `grad` is touched. An input that has no effect is
 * an error, or null with `allowUnused`, or zeros with `materializeGrads`.
 * @example const x = torch.tensor([3], { requiresGrad: true }); torch.autograd.grad(x ** 2, x)[0] // [6]
 * @example const x = torch.tensor([3], { requiresGrad: true }); const [slope] = torch.autograd.grad(x ** 3, x, { createGraph: true }); torch.autograd.grad(slope, x)[0] // [18]
 */
grad(outputs: Tensor | readonly Tensor[], inputs: Tensor | readonly Tensor[] | autograd$grad$0Options, gradOutputs?: Tensor | readonly (Tensor | null)[] | null | autograd$grad$0Options, retainGraph?: boolean | null | autograd$grad$0Options, createGraph?: boolean | null | autograd$grad$0Options, onlyInputs?: true | null | autograd$grad$0Options, allowUnused?: boolean | null | autograd$grad$0Options, materializeGrads?: boolean | null | autograd$grad$0Options, options?: autograd$grad$0Options): Tensor[];
/**
 * An array with the gradient of `outputs` for each of `inputs`. No `grad` is touched. An input that has no effect is
 * an error, or null with `allowUnused`, or zeros with `materializeGrads`.
 * @example const x = torch.tensor([3], { requiresGrad: true }); torch.autograd.grad(x ** 2, x)[0] // [6]
 * @example const x = torch.tensor([3], { requiresGrad: true }); const [slope] = torch.autograd.grad(x ** 3, x, { createGraph: true }); torch.autograd.grad(slope, x)[0] // [18]
 */
grad(named: autograd$grad$0Options): Tensor[]; }
interface autograd$gradcheck$0Options extends Out { func?: { (...inputs: any[]): any;
 }; inputs?: Tensor | readonly unknown[]; eps?: number | Tensor | null; atol?: number | Tensor | null; rtol?: number | Tensor | null; raiseException?: boolean | null; }
interface autograd$backward$0Options extends Out { tensors?: Tensor | readonly Tensor[]; gradTensors?: Tensor | readonly (Tensor | null)[] | null; retainGraph?: boolean | null; createGraph?: boolean | null; inputs?: Tensor | readonly Tensor[] | null; }
interface autograd$grad$0Options extends Out { outputs?: Tensor | readonly Tensor[]; inputs?: Tensor | readonly Tensor[]; gradOutputs?: Tensor | readonly (Tensor | null)[] | null; retainGraph?: boolean | null; createGraph?: boolean | null; onlyInputs?: true | null; allowUnused?: boolean | null; materializeGrads?: boolean | null; }

interface AnyModule extends Module { [member: string]: any }
type Output = Tensor & { [member: string]: any };
/**
 * The base class of every layer and network. The modules and parameters in a subclass's fields are its parts, and
 * calling an instance runs its `forward`.
 * @example class Net extends torch.nn.Module { fc = new torch.nn.Linear(4, 2); forward(x) { return this.fc(x) } } new Net()(torch.ones(4)).shape // [2]
 */
interface Module { (...inputs: any[]): ReturnType<this["forward"]>;
/**
   * Whether the module is being trained, which dropout and batch normalisation ask.
   * @example torch.nn.Dropout().eval().training // false
   */
training: boolean;
/** The computation, which a subclass gives. Call the module itself, so that its hooks run too. */
forward(...inputs: unknown[]): any;
/**
   * Each parameter of the module and of those inside it, once.
   * @example torch.nn.Linear(3, 2).parameters().map((p) => p.shape) // [[2, 3], [2]]
   */
parameters(recurse?: { recurse?: boolean | undefined; } | boolean | undefined): Tensor[];
/**
   * The same, as `[name, parameter]`.
   * @example torch.nn.Sequential(torch.nn.Linear(3, 2)).namedParameters().map(([name]) => name) // ["0.weight", "0.bias"]
   */
namedParameters(prefix?: string | { prefix?: string | undefined;
recurse?: boolean | undefined; } | undefined, recurse?: { recurse?: boolean | undefined; } | boolean | undefined): ([name: string, parameter: Tensor])[];
/** Each buffer of the module and of those inside it, once. */
buffers(recurse?: { recurse?: boolean | undefined; } | boolean | undefined): Tensor[];
/** The same, as `[name, buffer]`. */
namedBuffers(prefix?: string | { prefix?: string | undefined;
recurse?: boolean | undefined; } | undefined, recurse?: { recurse?: boolean | undefined; } | boolean | undefined): ([name: string, buffer: Tensor])[];
/** The modules directly inside this one. */
children(): AnyModule[];
/** The same, as `[name, module]`. */
namedChildren(): ([name: string, module: AnyModule])[];
/** This module and all inside it, parents first. */
modules(): AnyModule[];
/**
   * The same, as `[name, module]`.
   * @example torch.nn.Sequential(torch.nn.Identity()).namedModules().map(([name]) => name) // ["", "0"]
   */
namedModules(): ([name: string, module: AnyModule])[];
/** The module at a dotted path, such as `"blocks.0.attn"`. */
getSubmodule(target: string): AnyModule;
/**
   * The parameter at a dotted path.
   * @example torch.nn.Sequential(torch.nn.Linear(3, 2)).getParameter("0.bias").shape // [2]
   */
getParameter(target: string): Tensor;
/** Keeps a tensor in a field, as state that is not trained. It is saved and loaded if it is `persistent`. */
registerBuffer(name: string, tensor: Tensor | null, persistent?: { persistent?: boolean | undefined; } | boolean | undefined): void;
/** Keeps a parameter in a field, as an assignment does. */
registerParameter(name: string, parameter: Tensor | null): void;
/** Keeps a module in a field, as an assignment does. */
addModule(name: string, module: Module | null): void;
/** Calls a function on every module inside this one, children first, and then on this one. */
apply(fn: { (module: AnyModule): any;
 }): this;
/**
   * The parameters and persistent buffers under PyTorch's keys, as untracked views that follow further training.
   * @example Object.keys(torch.nn.Linear(3, 2).stateDict()) // ["weight", "bias"]
   */
stateDict(options?: { prefix?: string | undefined; } | undefined): { [key: string]: Tensor; };
/**
   * Copies tensors into the module, converted to its types; with `assign` it takes them as they are. A module that is
   * float64 only by default becomes float32 for a narrower checkpoint. A wrong shape is an error,
   * and so is a missing or unexpected key if `strict`. After an error nothing has changed.
   * @example torch.nn.Linear(1, 1).loadStateDict({ weight: torch.ones(1, 1) }, { strict: false }).missingKeys // ["bias"]
   */
loadStateDict(stateDict: object, strict?: { strict?: boolean | undefined;
assign?: boolean | undefined; } | boolean | undefined, assign?: { assign?: boolean | undefined; } | boolean | undefined): LoadReport;
/** Sets `training` here and in every module inside. */
train(mode?: boolean | undefined): this;
/** `train(false)`. It does not stop gradients from being recorded, which is for `torch.noGrad`. */
eval(): this;
/** Sets each parameter's `grad` to null, or with `setToNone` false fills it with zeros. */
zeroGrad(setToNone?: { setToNone?: boolean | undefined; } | boolean | undefined): void;
/** Freezes every parameter, with false, or tracks it again. */
requiresGrad_(requiresGrad?: boolean | undefined): this;
/**
   * Moves the parameters and buffers to a device, and converts the floating ones to an element type, in place. A tensor gives both.
   * @example torch.nn.Linear(1, 1).to(torch.float32).weight.dtype // "float32"
   */
to(target: string | number | Tensor | { device?: string | undefined;
dtype?: DType | undefined; }, dtype?: DType | undefined): this;
/** `to(torch.float32)`. */
float(): this;
/** `to(torch.float64)`. */
double(): this;
/** `to(torch.float16)`. */
half(): this;
/** `to(torch.bfloat16)`. */
bfloat16(): this;
/** `to("cpu")`. */
cpu(): this;
/** `to("cuda")`, or to the GPU with this index or name. */
cuda(device?: string | number): this;
/** Calls `hook(module, inputs)` before each call. A tensor or an array that it gives replaces the inputs. */
registerForwardPreHook(hook: ForwardPreHook, options?: { prepend?: boolean | undefined; } | undefined): RemovableHandle;
/**
   * Calls `hook(module, inputs, output)` after each call. A tensor, an array or a plain object that it gives replaces the output.
   * @example const m = torch.nn.Identity(); m.registerForwardHook((_, inputs, output) => output * 2); m(torch.ones(1)) // [2]
   */
registerForwardHook(hook: ForwardHook, options?: { prepend?: boolean | undefined; } | undefined): RemovableHandle;
/** The settings that `toString` puts in brackets. A subclass may give its own. */
extraRepr(): string;
/**
   * The module and those inside it, as PyTorch prints them.
   * @example String(torch.nn.Linear(4, 2)) // "Linear(in_features=4, out_features=2, bias=True)"
   */
toString(): string; }
interface ModuleClass { (): Module;
new (): Module;
prototype: Module }
type Module$Instance = Module;
/**
 * Modules by name, each of which is a property.
 * @example torch.nn.ModuleDict({ head: torch.nn.Linear(4, 2) }).head.outFeatures // 2
 */
interface ModuleDict extends Module { [key: string]: any;
/** The names, in order. */
keys(): string[];
/** The modules. */
values(): AnyModule[];
/** Both, as `[name, module]`. */
items(): ([name: string, module: AnyModule])[];
/** Adds modules, or replaces those of the same names. */
update(modules: NamedModules): this;
[Symbol.iterator](): Iterator<string>; }
interface ModuleDictClass { (modules?: NamedModules | undefined): ModuleDict;
new (modules?: NamedModules | undefined): ModuleDict;
prototype: ModuleDict }
type ModuleDict$Instance = ModuleDict;
/** An array of modules, for a `forward` to walk. A plain array in a field gives the same keys. */
interface ModuleList extends Module { [key: number]: AnyModule;
/** How many modules there are. */
length: number;
/** The module at a position, as `list[index]` is. A negative one counts from the end. */
at(index: number): AnyModule | undefined;
/** Adds a module at the end. */
append(module: Module): this;
/** Adds several. */
extend(modules: Iterable<Module>): this;
/** Adds a module before a position. All are then named by their positions. */
insert(index: number, module: Module): this;
[Symbol.iterator](): Iterator<AnyModule>; }
interface ModuleListClass { (modules?: Iterable<Module> | undefined): ModuleList;
new (modules?: Iterable<Module> | undefined): ModuleList;
prototype: ModuleList }
type ModuleList$Instance = ModuleList;
/**
 * Passes its input through each module in turn. They are given one by one, as an array, or by name in an object.
 * @example torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.Linear(3, 2))[-1].weight.shape // [2, 3]
 */
interface Sequential extends Module { [key: string]: any;
[key: number]: AnyModule;
forward(input: unknown): Output;
/**
   * The same modules from `start` up to `end`, in a `Sequential` of their own.
   * @example torch.nn.Sequential(torch.nn.Identity(), torch.nn.Flatten()).slice(0, -1).length // 1
   */
slice(start?: number | undefined, end?: number | undefined): AnyModule;
/** How many modules there are. */
length: number;
/** The module at a position, as `list[index]` is. A negative one counts from the end. */
at(index: number): AnyModule | undefined;
/** Adds a module at the end. */
append(module: Module): this;
/** Adds several. */
extend(modules: Iterable<Module>): this;
/** Adds a module before a position. All are then named by their positions. */
insert(index: number, module: Module): this;
[Symbol.iterator](): Iterator<AnyModule>; }
interface SequentialClass { (...args: (Module | NamedModules | readonly Module[])[]): Sequential;
new (...args: (Module | NamedModules | readonly Module[])[]): Sequential;
prototype: Sequential }
type Sequential$Instance = Sequential;
/**
 * An array of parameters, named by their positions. A plain tensor that is put in it becomes one.
 * @example Object.keys(torch.nn.ParameterList([torch.ones(2), torch.ones(3)]).stateDict()) // ["0", "1"]
 */
interface ParameterList extends Module { [key: number]: Tensor;
/** How many parameters there are. */
length: number;
/** The parameter at a position, as `list[index]` is. A negative one counts from the end. */
at(index: number): Tensor | undefined;
/** Adds a parameter at the end. */
append(value: Tensor): this;
/** Adds several. */
extend(values: Iterable<Tensor>): this;
extraRepr(): string;
[Symbol.iterator](): Iterator<Tensor>; }
interface ParameterListClass { (values?: Iterable<Tensor> | undefined): ParameterList;
new (values?: Iterable<Tensor> | undefined): ParameterList;
prototype: ParameterList }
type ParameterList$Instance = ParameterList;
interface forwards$ReLU$0Options { input?: Tensor; }
interface signatures$ReLU$0Options { inplace?: boolean | null; }
/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
interface ReLU extends Module {
/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
(input: Tensor | forwards$ReLU$0Options, options?: forwards$ReLU$0Options): ReturnType<this["forward"]>;

/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
forward(input: Tensor | forwards$ReLU$0Options, options?: forwards$ReLU$0Options): Tensor;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ReLUClass {
/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
(inplace?: boolean | null | signatures$ReLU$0Options, options?: signatures$ReLU$0Options): ReLU;

/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
new (inplace?: boolean | null | signatures$ReLU$0Options, options?: signatures$ReLU$0Options): ReLU;
prototype: ReLU }
type ReLU$Instance = ReLU;
interface forwards$ReLU6$0Options { input?: Tensor; }
interface signatures$ReLU6$0Options { inplace?: boolean | null; }
/** `x`, kept from 0 to 6. */
interface ReLU6 extends Module {
/** `x`, kept from 0 to 6. */
(input: Tensor | forwards$ReLU6$0Options, options?: forwards$ReLU6$0Options): ReturnType<this["forward"]>;

/** `x`, kept from 0 to 6. */
forward(input: Tensor | forwards$ReLU6$0Options, options?: forwards$ReLU6$0Options): Tensor;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ReLU6Class {
/** `x`, kept from 0 to 6. */
(inplace?: boolean | null | signatures$ReLU6$0Options, options?: signatures$ReLU6$0Options): ReLU6;

/** `x`, kept from 0 to 6. */
new (inplace?: boolean | null | signatures$ReLU6$0Options, options?: signatures$ReLU6$0Options): ReLU6;
prototype: ReLU6 }
type ReLU6$Instance = ReLU6;
interface forwards$LeakyReLU$0Options { input?: Tensor; }
interface signatures$LeakyReLU$0Options { negativeSlope?: number | Tensor | null; inplace?: boolean | null; }
/** `x` above zero, and `negativeSlope * x` below. */
interface LeakyReLU extends Module {
/** `x` above zero, and `negativeSlope * x` below. */
(input: Tensor | forwards$LeakyReLU$0Options, options?: forwards$LeakyReLU$0Options): ReturnType<this["forward"]>;

/** `x` above zero, and `negativeSlope * x` below. */
forward(input: Tensor | forwards$LeakyReLU$0Options, options?: forwards$LeakyReLU$0Options): Tensor;
inplace: boolean;
negativeSlope: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface LeakyReLUClass {
/** `x` above zero, and `negativeSlope * x` below. */
(negativeSlope?: number | Tensor | null | signatures$LeakyReLU$0Options, inplace?: boolean | null | signatures$LeakyReLU$0Options, options?: signatures$LeakyReLU$0Options): LeakyReLU;

/** `x` above zero, and `negativeSlope * x` below. */
new (negativeSlope?: number | Tensor | null | signatures$LeakyReLU$0Options, inplace?: boolean | null | signatures$LeakyReLU$0Options, options?: signatures$LeakyReLU$0Options): LeakyReLU;
prototype: LeakyReLU }
type LeakyReLU$Instance = LeakyReLU;
interface forwards$ELU$0Options { input?: Tensor; }
interface signatures$ELU$0Options { alpha?: number | Tensor | null; inplace?: boolean | null; }
/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
interface ELU extends Module {
/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
(input: Tensor | forwards$ELU$0Options, options?: forwards$ELU$0Options): ReturnType<this["forward"]>;

/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
forward(input: Tensor | forwards$ELU$0Options, options?: forwards$ELU$0Options): Tensor;
alpha: number;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ELUClass {
/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
(alpha?: number | Tensor | null | signatures$ELU$0Options, inplace?: boolean | null | signatures$ELU$0Options, options?: signatures$ELU$0Options): ELU;

/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
new (alpha?: number | Tensor | null | signatures$ELU$0Options, inplace?: boolean | null | signatures$ELU$0Options, options?: signatures$ELU$0Options): ELU;
prototype: ELU }
type ELU$Instance = ELU;
interface forwards$Hardtanh$0Options { input?: Tensor; }
interface signatures$Hardtanh$0Options { minVal?: number | Tensor | null; maxVal?: number | Tensor | null; inplace?: boolean | null; }
/** `x`, kept from `minVal` to `maxVal`. */
interface Hardtanh extends Module {
/** `x`, kept from `minVal` to `maxVal`. */
(input: Tensor | forwards$Hardtanh$0Options, options?: forwards$Hardtanh$0Options): ReturnType<this["forward"]>;

/** `x`, kept from `minVal` to `maxVal`. */
forward(input: Tensor | forwards$Hardtanh$0Options, options?: forwards$Hardtanh$0Options): Tensor;
inplace: boolean;
minVal: number;
maxVal: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface HardtanhClass {
/** `x`, kept from `minVal` to `maxVal`. */
(minVal?: number | Tensor | null | signatures$Hardtanh$0Options, maxVal?: number | Tensor | null | signatures$Hardtanh$0Options, inplace?: boolean | null | signatures$Hardtanh$0Options, options?: signatures$Hardtanh$0Options): Hardtanh;

/** `x`, kept from `minVal` to `maxVal`. */
new (minVal?: number | Tensor | null | signatures$Hardtanh$0Options, maxVal?: number | Tensor | null | signatures$Hardtanh$0Options, inplace?: boolean | null | signatures$Hardtanh$0Options, options?: signatures$Hardtanh$0Options): Hardtanh;
prototype: Hardtanh }
type Hardtanh$Instance = Hardtanh;
interface forwards$Softplus$0Options { input?: Tensor; }
interface signatures$Softplus$0Options { beta?: number | Tensor | null; threshold?: number | Tensor | null; }
/** `log(1 + exp(beta * x)) / beta`. */
interface Softplus extends Module {
/** `log(1 + exp(beta * x)) / beta`. */
(input: Tensor | forwards$Softplus$0Options, options?: forwards$Softplus$0Options): ReturnType<this["forward"]>;

/** `log(1 + exp(beta * x)) / beta`. */
forward(input: Tensor | forwards$Softplus$0Options, options?: forwards$Softplus$0Options): Tensor;
beta: number;
threshold: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface SoftplusClass {
/** `log(1 + exp(beta * x)) / beta`. */
(beta?: number | Tensor | null | signatures$Softplus$0Options, threshold?: number | Tensor | null | signatures$Softplus$0Options, options?: signatures$Softplus$0Options): Softplus;

/** `log(1 + exp(beta * x)) / beta`. */
new (beta?: number | Tensor | null | signatures$Softplus$0Options, threshold?: number | Tensor | null | signatures$Softplus$0Options, options?: signatures$Softplus$0Options): Softplus;
prototype: Softplus }
type Softplus$Instance = Softplus;
interface forwards$GELU$0Options { input?: Tensor; }
interface signatures$GELU$0Options { approximate?: "none" | "tanh" | null; }
/** `x` times the normal distribution function of `x`. */
interface GELU extends Module {
/** `x` times the normal distribution function of `x`. */
(input: Tensor | forwards$GELU$0Options, options?: forwards$GELU$0Options): ReturnType<this["forward"]>;

/** `x` times the normal distribution function of `x`. */
forward(input: Tensor | forwards$GELU$0Options, options?: forwards$GELU$0Options): Tensor;
approximate: "none" | "tanh";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface GELUClass {
/** `x` times the normal distribution function of `x`. */
(approximate?: "none" | "tanh" | null | signatures$GELU$0Options, options?: signatures$GELU$0Options): GELU;

/** `x` times the normal distribution function of `x`. */
new (approximate?: "none" | "tanh" | null | signatures$GELU$0Options, options?: signatures$GELU$0Options): GELU;
prototype: GELU }
type GELU$Instance = GELU;
interface forwards$SiLU$0Options { input?: Tensor; }
interface signatures$SiLU$0Options { inplace?: boolean | null; }
/** `x .* sigmoid(x)`. */
interface SiLU extends Module {
/** `x .* sigmoid(x)`. */
(input: Tensor | forwards$SiLU$0Options, options?: forwards$SiLU$0Options): ReturnType<this["forward"]>;

/** `x .* sigmoid(x)`. */
forward(input: Tensor | forwards$SiLU$0Options, options?: forwards$SiLU$0Options): Tensor;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface SiLUClass {
/** `x .* sigmoid(x)`. */
(inplace?: boolean | null | signatures$SiLU$0Options, options?: signatures$SiLU$0Options): SiLU;

/** `x .* sigmoid(x)`. */
new (inplace?: boolean | null | signatures$SiLU$0Options, options?: signatures$SiLU$0Options): SiLU;
prototype: SiLU }
type SiLU$Instance = SiLU;
interface forwards$Mish$0Options { input?: Tensor; }
interface signatures$Mish$0Options { inplace?: boolean | null; }
/** `x .* tanh(softplus(x))`. */
interface Mish extends Module {
/** `x .* tanh(softplus(x))`. */
(input: Tensor | forwards$Mish$0Options, options?: forwards$Mish$0Options): ReturnType<this["forward"]>;

/** `x .* tanh(softplus(x))`. */
forward(input: Tensor | forwards$Mish$0Options, options?: forwards$Mish$0Options): Tensor;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MishClass {
/** `x .* tanh(softplus(x))`. */
(inplace?: boolean | null | signatures$Mish$0Options, options?: signatures$Mish$0Options): Mish;

/** `x .* tanh(softplus(x))`. */
new (inplace?: boolean | null | signatures$Mish$0Options, options?: signatures$Mish$0Options): Mish;
prototype: Mish }
type Mish$Instance = Mish;
interface forwards$Sigmoid$0Options { input?: Tensor; }
interface signatures$Sigmoid$0Options {  }
/** `1 / (1 + exp(-x))`. */
interface Sigmoid extends Module {
/** `1 / (1 + exp(-x))`. */
(input: Tensor | forwards$Sigmoid$0Options, options?: forwards$Sigmoid$0Options): ReturnType<this["forward"]>;

/** `1 / (1 + exp(-x))`. */
forward(input: Tensor | forwards$Sigmoid$0Options, options?: forwards$Sigmoid$0Options): Tensor;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface SigmoidClass {
/** `1 / (1 + exp(-x))`. */
(options?: signatures$Sigmoid$0Options): Sigmoid;

/** `1 / (1 + exp(-x))`. */
new (options?: signatures$Sigmoid$0Options): Sigmoid;
prototype: Sigmoid }
type Sigmoid$Instance = Sigmoid;
interface forwards$LogSigmoid$0Options { input?: Tensor; }
interface signatures$LogSigmoid$0Options {  }
/** The logarithm of the sigmoid. */
interface LogSigmoid extends Module {
/** The logarithm of the sigmoid. */
(input: Tensor | forwards$LogSigmoid$0Options, options?: forwards$LogSigmoid$0Options): ReturnType<this["forward"]>;

/** The logarithm of the sigmoid. */
forward(input: Tensor | forwards$LogSigmoid$0Options, options?: forwards$LogSigmoid$0Options): Tensor;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface LogSigmoidClass {
/** The logarithm of the sigmoid. */
(options?: signatures$LogSigmoid$0Options): LogSigmoid;

/** The logarithm of the sigmoid. */
new (options?: signatures$LogSigmoid$0Options): LogSigmoid;
prototype: LogSigmoid }
type LogSigmoid$Instance = LogSigmoid;
interface forwards$Tanh$0Options { input?: Tensor; }
interface signatures$Tanh$0Options {  }
/** The hyperbolic tangent. */
interface Tanh extends Module {
/** The hyperbolic tangent. */
(input: Tensor | forwards$Tanh$0Options, options?: forwards$Tanh$0Options): ReturnType<this["forward"]>;

/** The hyperbolic tangent. */
forward(input: Tensor | forwards$Tanh$0Options, options?: forwards$Tanh$0Options): Tensor;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface TanhClass {
/** The hyperbolic tangent. */
(options?: signatures$Tanh$0Options): Tanh;

/** The hyperbolic tangent. */
new (options?: signatures$Tanh$0Options): Tanh;
prototype: Tanh }
type Tanh$Instance = Tanh;
interface forwards$GLU$0Options { input?: Tensor; }
interface signatures$GLU$0Options { dim?: number | Tensor | null; }
/** One half along a dimension, times the sigmoid of the other. */
interface GLU extends Module {
/** One half along a dimension, times the sigmoid of the other. */
(input: Tensor | forwards$GLU$0Options, options?: forwards$GLU$0Options): ReturnType<this["forward"]>;

/** One half along a dimension, times the sigmoid of the other. */
forward(input: Tensor | forwards$GLU$0Options, options?: forwards$GLU$0Options): Tensor;
dim: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface GLUClass {
/** One half along a dimension, times the sigmoid of the other. */
(dim?: number | Tensor | null | signatures$GLU$0Options, options?: signatures$GLU$0Options): GLU;

/** One half along a dimension, times the sigmoid of the other. */
new (dim?: number | Tensor | null | signatures$GLU$0Options, options?: signatures$GLU$0Options): GLU;
prototype: GLU }
type GLU$Instance = GLU;
interface forwards$Softmax$0Options { input?: Tensor; }
interface signatures$Softmax$0Options { dim?: number | Tensor | null; }
/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
interface Softmax extends Module {
/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
(input: Tensor | forwards$Softmax$0Options, options?: forwards$Softmax$0Options): ReturnType<this["forward"]>;

/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
forward(input: Tensor | forwards$Softmax$0Options, options?: forwards$Softmax$0Options): Tensor;
dim: number | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface SoftmaxClass {
/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
(dim?: number | Tensor | null | signatures$Softmax$0Options, options?: signatures$Softmax$0Options): Softmax;

/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
new (dim?: number | Tensor | null | signatures$Softmax$0Options, options?: signatures$Softmax$0Options): Softmax;
prototype: Softmax }
type Softmax$Instance = Softmax;
interface forwards$LogSoftmax$0Options { input?: Tensor; }
interface signatures$LogSoftmax$0Options { dim?: number | Tensor | null; }
/** The logarithms of those shares. */
interface LogSoftmax extends Module {
/** The logarithms of those shares. */
(input: Tensor | forwards$LogSoftmax$0Options, options?: forwards$LogSoftmax$0Options): ReturnType<this["forward"]>;

/** The logarithms of those shares. */
forward(input: Tensor | forwards$LogSoftmax$0Options, options?: forwards$LogSoftmax$0Options): Tensor;
dim: number | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface LogSoftmaxClass {
/** The logarithms of those shares. */
(dim?: number | Tensor | null | signatures$LogSoftmax$0Options, options?: signatures$LogSoftmax$0Options): LogSoftmax;

/** The logarithms of those shares. */
new (dim?: number | Tensor | null | signatures$LogSoftmax$0Options, options?: signatures$LogSoftmax$0Options): LogSoftmax;
prototype: LogSoftmax }
type LogSoftmax$Instance = LogSoftmax;
interface forwards$MultiheadAttention$0Options { query?: Tensor; key?: Tensor; value?: Tensor; keyPaddingMask?: Tensor | null; needWeights?: boolean | null; attnMask?: Tensor | null; averageAttnWeights?: boolean | null; isCausal?: boolean | null; }
interface signatures$MultiheadAttention$0Options { embedDim?: number; numHeads?: number; dropout?: number | null; bias?: boolean | null; addBiasKv?: boolean | null; addZeroAttn?: boolean | null; kdim?: number | null; vdim?: number | null; batchFirst?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
interface MultiheadAttention extends Module {
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
(query: Tensor, key: Tensor, value: Tensor | forwards$MultiheadAttention$0Options, keyPaddingMask?: Tensor | null | forwards$MultiheadAttention$0Options, needWeights?: boolean | null | forwards$MultiheadAttention$0Options, attnMask?: Tensor | null | forwards$MultiheadAttention$0Options, averageAttnWeights?: boolean | null | forwards$MultiheadAttention$0Options, isCausal?: boolean | null | forwards$MultiheadAttention$0Options, options?: forwards$MultiheadAttention$0Options): ReturnType<this["forward"]>;
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
(named: forwards$MultiheadAttention$0Options): ReturnType<this["forward"]>;
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
(query: Tensor, named: forwards$MultiheadAttention$0Options): ReturnType<this["forward"]>;

/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
forward(query: Tensor, key: Tensor, value: Tensor | forwards$MultiheadAttention$0Options, keyPaddingMask?: Tensor | null | forwards$MultiheadAttention$0Options, needWeights?: boolean | null | forwards$MultiheadAttention$0Options, attnMask?: Tensor | null | forwards$MultiheadAttention$0Options, averageAttnWeights?: boolean | null | forwards$MultiheadAttention$0Options, isCausal?: boolean | null | forwards$MultiheadAttention$0Options, options?: forwards$MultiheadAttention$0Options): [output: Tensor, weights: Tensor | null];
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
forward(named: forwards$MultiheadAttention$0Options): [output: Tensor, weights: Tensor | null];
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
forward(query: Tensor, named: forwards$MultiheadAttention$0Options): [output: Tensor, weights: Tensor | null];
bias: boolean;
dropout: number;
embedDim: number;
numHeads: number;
addBiasKv: boolean;
addZeroAttn: boolean;
batchFirst: boolean;
kdim: number;
vdim: number;
headDim: number;
inProjWeight: Tensor | null;
qProjWeight: Tensor | null;
kProjWeight: Tensor | null;
vProjWeight: Tensor | null;
inProjBias: Tensor | null;
biasK: Tensor | null;
biasV: Tensor | null;
outProj: Linear;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MultiheadAttentionClass {
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
(embedDim: number, numHeads: number | signatures$MultiheadAttention$0Options, dropout?: number | null | signatures$MultiheadAttention$0Options, bias?: boolean | null | signatures$MultiheadAttention$0Options, addBiasKv?: boolean | null | signatures$MultiheadAttention$0Options, addZeroAttn?: boolean | null | signatures$MultiheadAttention$0Options, kdim?: number | null | signatures$MultiheadAttention$0Options, vdim?: number | null | signatures$MultiheadAttention$0Options, batchFirst?: boolean | null | signatures$MultiheadAttention$0Options, device?: string | number | null | signatures$MultiheadAttention$0Options, dtype?: DType | null | signatures$MultiheadAttention$0Options, options?: signatures$MultiheadAttention$0Options): MultiheadAttention;
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
(named: signatures$MultiheadAttention$0Options): MultiheadAttention;

/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
new (embedDim: number, numHeads: number | signatures$MultiheadAttention$0Options, dropout?: number | null | signatures$MultiheadAttention$0Options, bias?: boolean | null | signatures$MultiheadAttention$0Options, addBiasKv?: boolean | null | signatures$MultiheadAttention$0Options, addZeroAttn?: boolean | null | signatures$MultiheadAttention$0Options, kdim?: number | null | signatures$MultiheadAttention$0Options, vdim?: number | null | signatures$MultiheadAttention$0Options, batchFirst?: boolean | null | signatures$MultiheadAttention$0Options, device?: string | number | null | signatures$MultiheadAttention$0Options, dtype?: DType | null | signatures$MultiheadAttention$0Options, options?: signatures$MultiheadAttention$0Options): MultiheadAttention;
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
new (named: signatures$MultiheadAttention$0Options): MultiheadAttention;
prototype: MultiheadAttention }
type MultiheadAttention$Instance = MultiheadAttention;
interface forwards$Conv1d$0Options { input?: Tensor; }
interface signatures$Conv1d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: "same" | "valid" | Extent | null; dilation?: Extent | null; groups?: number | null; bias?: boolean | null; paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null; device?: string | number | null; dtype?: DType | null; }
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
interface Conv1d extends Module {
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
(input: Tensor | forwards$Conv1d$0Options, options?: forwards$Conv1d$0Options): ReturnType<this["forward"]>;

/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
forward(input: Tensor | forwards$Conv1d$0Options, options?: forwards$Conv1d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[] | "same" | "valid";
dilation: readonly number[];
groups: number;
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros" | "reflect" | "replicate" | "circular";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface Conv1dClass {
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv1d$0Options, stride?: Extent | null | signatures$Conv1d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv1d$0Options, dilation?: Extent | null | signatures$Conv1d$0Options, groups?: number | null | signatures$Conv1d$0Options, bias?: boolean | null | signatures$Conv1d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv1d$0Options, device?: string | number | null | signatures$Conv1d$0Options, dtype?: DType | null | signatures$Conv1d$0Options, options?: signatures$Conv1d$0Options): Conv1d;
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
(named: signatures$Conv1d$0Options): Conv1d;
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
(inChannels: number, named: signatures$Conv1d$0Options): Conv1d;

/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv1d$0Options, stride?: Extent | null | signatures$Conv1d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv1d$0Options, dilation?: Extent | null | signatures$Conv1d$0Options, groups?: number | null | signatures$Conv1d$0Options, bias?: boolean | null | signatures$Conv1d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv1d$0Options, device?: string | number | null | signatures$Conv1d$0Options, dtype?: DType | null | signatures$Conv1d$0Options, options?: signatures$Conv1d$0Options): Conv1d;
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
new (named: signatures$Conv1d$0Options): Conv1d;
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
new (inChannels: number, named: signatures$Conv1d$0Options): Conv1d;
prototype: Conv1d }
type Conv1d$Instance = Conv1d;
interface forwards$Conv2d$0Options { input?: Tensor; }
interface signatures$Conv2d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: "same" | "valid" | Extent | null; dilation?: Extent | null; groups?: number | null; bias?: boolean | null; paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null; device?: string | number | null; dtype?: DType | null; }
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
interface Conv2d extends Module {
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
(input: Tensor | forwards$Conv2d$0Options, options?: forwards$Conv2d$0Options): ReturnType<this["forward"]>;

/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
forward(input: Tensor | forwards$Conv2d$0Options, options?: forwards$Conv2d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[] | "same" | "valid";
dilation: readonly number[];
groups: number;
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros" | "reflect" | "replicate" | "circular";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface Conv2dClass {
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv2d$0Options, stride?: Extent | null | signatures$Conv2d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv2d$0Options, dilation?: Extent | null | signatures$Conv2d$0Options, groups?: number | null | signatures$Conv2d$0Options, bias?: boolean | null | signatures$Conv2d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv2d$0Options, device?: string | number | null | signatures$Conv2d$0Options, dtype?: DType | null | signatures$Conv2d$0Options, options?: signatures$Conv2d$0Options): Conv2d;
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
(named: signatures$Conv2d$0Options): Conv2d;
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
(inChannels: number, named: signatures$Conv2d$0Options): Conv2d;

/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv2d$0Options, stride?: Extent | null | signatures$Conv2d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv2d$0Options, dilation?: Extent | null | signatures$Conv2d$0Options, groups?: number | null | signatures$Conv2d$0Options, bias?: boolean | null | signatures$Conv2d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv2d$0Options, device?: string | number | null | signatures$Conv2d$0Options, dtype?: DType | null | signatures$Conv2d$0Options, options?: signatures$Conv2d$0Options): Conv2d;
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
new (named: signatures$Conv2d$0Options): Conv2d;
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
new (inChannels: number, named: signatures$Conv2d$0Options): Conv2d;
prototype: Conv2d }
type Conv2d$Instance = Conv2d;
interface forwards$Conv3d$0Options { input?: Tensor; }
interface signatures$Conv3d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: "same" | "valid" | Extent | null; dilation?: Extent | null; groups?: number | null; bias?: boolean | null; paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null; device?: string | number | null; dtype?: DType | null; }
/** A convolution of `[batch, channels, depth, height, width]`. */
interface Conv3d extends Module {
/** A convolution of `[batch, channels, depth, height, width]`. */
(input: Tensor | forwards$Conv3d$0Options, options?: forwards$Conv3d$0Options): ReturnType<this["forward"]>;

/** A convolution of `[batch, channels, depth, height, width]`. */
forward(input: Tensor | forwards$Conv3d$0Options, options?: forwards$Conv3d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[] | "same" | "valid";
dilation: readonly number[];
groups: number;
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros" | "reflect" | "replicate" | "circular";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface Conv3dClass {
/** A convolution of `[batch, channels, depth, height, width]`. */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv3d$0Options, stride?: Extent | null | signatures$Conv3d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv3d$0Options, dilation?: Extent | null | signatures$Conv3d$0Options, groups?: number | null | signatures$Conv3d$0Options, bias?: boolean | null | signatures$Conv3d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv3d$0Options, device?: string | number | null | signatures$Conv3d$0Options, dtype?: DType | null | signatures$Conv3d$0Options, options?: signatures$Conv3d$0Options): Conv3d;
/** A convolution of `[batch, channels, depth, height, width]`. */
(named: signatures$Conv3d$0Options): Conv3d;
/** A convolution of `[batch, channels, depth, height, width]`. */
(inChannels: number, named: signatures$Conv3d$0Options): Conv3d;

/** A convolution of `[batch, channels, depth, height, width]`. */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$Conv3d$0Options, stride?: Extent | null | signatures$Conv3d$0Options, padding?: "same" | "valid" | Extent | null | signatures$Conv3d$0Options, dilation?: Extent | null | signatures$Conv3d$0Options, groups?: number | null | signatures$Conv3d$0Options, bias?: boolean | null | signatures$Conv3d$0Options, paddingMode?: "zeros" | "reflect" | "replicate" | "circular" | null | signatures$Conv3d$0Options, device?: string | number | null | signatures$Conv3d$0Options, dtype?: DType | null | signatures$Conv3d$0Options, options?: signatures$Conv3d$0Options): Conv3d;
/** A convolution of `[batch, channels, depth, height, width]`. */
new (named: signatures$Conv3d$0Options): Conv3d;
/** A convolution of `[batch, channels, depth, height, width]`. */
new (inChannels: number, named: signatures$Conv3d$0Options): Conv3d;
prototype: Conv3d }
type Conv3d$Instance = Conv3d;
interface forwards$ConvTranspose1d$0Options { input?: Tensor; outputSize?: number | Storage | readonly number[] | null; }
interface signatures$ConvTranspose1d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: Extent | null; outputPadding?: Extent | null; groups?: number | null; bias?: boolean | null; dilation?: Extent | null; paddingMode?: "zeros" | null; device?: string | number | null; dtype?: DType | null; }
/** The transpose of `Conv1d`. */
interface ConvTranspose1d extends Module {
/** The transpose of `Conv1d`. */
(input: Tensor | forwards$ConvTranspose1d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose1d$0Options, options?: forwards$ConvTranspose1d$0Options): ReturnType<this["forward"]>;

/** The transpose of `Conv1d`. */
forward(input: Tensor | forwards$ConvTranspose1d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose1d$0Options, options?: forwards$ConvTranspose1d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[];
dilation: readonly number[];
groups: number;
outputPadding: readonly number[];
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ConvTranspose1dClass {
/** The transpose of `Conv1d`. */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose1d$0Options, stride?: Extent | null | signatures$ConvTranspose1d$0Options, padding?: Extent | null | signatures$ConvTranspose1d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose1d$0Options, groups?: number | null | signatures$ConvTranspose1d$0Options, bias?: boolean | null | signatures$ConvTranspose1d$0Options, dilation?: Extent | null | signatures$ConvTranspose1d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose1d$0Options, device?: string | number | null | signatures$ConvTranspose1d$0Options, dtype?: DType | null | signatures$ConvTranspose1d$0Options, options?: signatures$ConvTranspose1d$0Options): ConvTranspose1d;
/** The transpose of `Conv1d`. */
(named: signatures$ConvTranspose1d$0Options): ConvTranspose1d;
/** The transpose of `Conv1d`. */
(inChannels: number, named: signatures$ConvTranspose1d$0Options): ConvTranspose1d;

/** The transpose of `Conv1d`. */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose1d$0Options, stride?: Extent | null | signatures$ConvTranspose1d$0Options, padding?: Extent | null | signatures$ConvTranspose1d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose1d$0Options, groups?: number | null | signatures$ConvTranspose1d$0Options, bias?: boolean | null | signatures$ConvTranspose1d$0Options, dilation?: Extent | null | signatures$ConvTranspose1d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose1d$0Options, device?: string | number | null | signatures$ConvTranspose1d$0Options, dtype?: DType | null | signatures$ConvTranspose1d$0Options, options?: signatures$ConvTranspose1d$0Options): ConvTranspose1d;
/** The transpose of `Conv1d`. */
new (named: signatures$ConvTranspose1d$0Options): ConvTranspose1d;
/** The transpose of `Conv1d`. */
new (inChannels: number, named: signatures$ConvTranspose1d$0Options): ConvTranspose1d;
prototype: ConvTranspose1d }
type ConvTranspose1d$Instance = ConvTranspose1d;
interface forwards$ConvTranspose2d$0Options { input?: Tensor; outputSize?: number | Storage | readonly number[] | null; }
interface signatures$ConvTranspose2d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: Extent | null; outputPadding?: Extent | null; groups?: number | null; bias?: boolean | null; dilation?: Extent | null; paddingMode?: "zeros" | null; device?: string | number | null; dtype?: DType | null; }
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
interface ConvTranspose2d extends Module {
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
(input: Tensor | forwards$ConvTranspose2d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose2d$0Options, options?: forwards$ConvTranspose2d$0Options): ReturnType<this["forward"]>;

/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
forward(input: Tensor | forwards$ConvTranspose2d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose2d$0Options, options?: forwards$ConvTranspose2d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[];
dilation: readonly number[];
groups: number;
outputPadding: readonly number[];
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ConvTranspose2dClass {
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose2d$0Options, stride?: Extent | null | signatures$ConvTranspose2d$0Options, padding?: Extent | null | signatures$ConvTranspose2d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose2d$0Options, groups?: number | null | signatures$ConvTranspose2d$0Options, bias?: boolean | null | signatures$ConvTranspose2d$0Options, dilation?: Extent | null | signatures$ConvTranspose2d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose2d$0Options, device?: string | number | null | signatures$ConvTranspose2d$0Options, dtype?: DType | null | signatures$ConvTranspose2d$0Options, options?: signatures$ConvTranspose2d$0Options): ConvTranspose2d;
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
(named: signatures$ConvTranspose2d$0Options): ConvTranspose2d;
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
(inChannels: number, named: signatures$ConvTranspose2d$0Options): ConvTranspose2d;

/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose2d$0Options, stride?: Extent | null | signatures$ConvTranspose2d$0Options, padding?: Extent | null | signatures$ConvTranspose2d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose2d$0Options, groups?: number | null | signatures$ConvTranspose2d$0Options, bias?: boolean | null | signatures$ConvTranspose2d$0Options, dilation?: Extent | null | signatures$ConvTranspose2d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose2d$0Options, device?: string | number | null | signatures$ConvTranspose2d$0Options, dtype?: DType | null | signatures$ConvTranspose2d$0Options, options?: signatures$ConvTranspose2d$0Options): ConvTranspose2d;
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
new (named: signatures$ConvTranspose2d$0Options): ConvTranspose2d;
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
new (inChannels: number, named: signatures$ConvTranspose2d$0Options): ConvTranspose2d;
prototype: ConvTranspose2d }
type ConvTranspose2d$Instance = ConvTranspose2d;
interface forwards$ConvTranspose3d$0Options { input?: Tensor; outputSize?: number | Storage | readonly number[] | null; }
interface signatures$ConvTranspose3d$0Options { inChannels?: number; outChannels?: number; kernelSize?: number | readonly number[]; stride?: Extent | null; padding?: Extent | null; outputPadding?: Extent | null; groups?: number | null; bias?: boolean | null; dilation?: Extent | null; paddingMode?: "zeros" | null; device?: string | number | null; dtype?: DType | null; }
/** The transpose of `Conv3d`. */
interface ConvTranspose3d extends Module {
/** The transpose of `Conv3d`. */
(input: Tensor | forwards$ConvTranspose3d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose3d$0Options, options?: forwards$ConvTranspose3d$0Options): ReturnType<this["forward"]>;

/** The transpose of `Conv3d`. */
forward(input: Tensor | forwards$ConvTranspose3d$0Options, outputSize?: number | Storage | readonly number[] | null | forwards$ConvTranspose3d$0Options, options?: forwards$ConvTranspose3d$0Options): Tensor;
stride: readonly number[];
padding: readonly number[];
dilation: readonly number[];
groups: number;
outputPadding: readonly number[];
kernelSize: readonly number[];
inChannels: number;
outChannels: number;
paddingMode: "zeros";
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface ConvTranspose3dClass {
/** The transpose of `Conv3d`. */
(inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose3d$0Options, stride?: Extent | null | signatures$ConvTranspose3d$0Options, padding?: Extent | null | signatures$ConvTranspose3d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose3d$0Options, groups?: number | null | signatures$ConvTranspose3d$0Options, bias?: boolean | null | signatures$ConvTranspose3d$0Options, dilation?: Extent | null | signatures$ConvTranspose3d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose3d$0Options, device?: string | number | null | signatures$ConvTranspose3d$0Options, dtype?: DType | null | signatures$ConvTranspose3d$0Options, options?: signatures$ConvTranspose3d$0Options): ConvTranspose3d;
/** The transpose of `Conv3d`. */
(named: signatures$ConvTranspose3d$0Options): ConvTranspose3d;
/** The transpose of `Conv3d`. */
(inChannels: number, named: signatures$ConvTranspose3d$0Options): ConvTranspose3d;

/** The transpose of `Conv3d`. */
new (inChannels: number, outChannels: number, kernelSize: number | readonly number[] | signatures$ConvTranspose3d$0Options, stride?: Extent | null | signatures$ConvTranspose3d$0Options, padding?: Extent | null | signatures$ConvTranspose3d$0Options, outputPadding?: Extent | null | signatures$ConvTranspose3d$0Options, groups?: number | null | signatures$ConvTranspose3d$0Options, bias?: boolean | null | signatures$ConvTranspose3d$0Options, dilation?: Extent | null | signatures$ConvTranspose3d$0Options, paddingMode?: "zeros" | null | signatures$ConvTranspose3d$0Options, device?: string | number | null | signatures$ConvTranspose3d$0Options, dtype?: DType | null | signatures$ConvTranspose3d$0Options, options?: signatures$ConvTranspose3d$0Options): ConvTranspose3d;
/** The transpose of `Conv3d`. */
new (named: signatures$ConvTranspose3d$0Options): ConvTranspose3d;
/** The transpose of `Conv3d`. */
new (inChannels: number, named: signatures$ConvTranspose3d$0Options): ConvTranspose3d;
prototype: ConvTranspose3d }
type ConvTranspose3d$Instance = ConvTranspose3d;
interface forwards$Dropout$0Options { input?: Tensor; }
interface signatures$Dropout$0Options { p?: number | null; inplace?: boolean | null; }
/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
interface Dropout extends Module {
/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
(input: Tensor | forwards$Dropout$0Options, options?: forwards$Dropout$0Options): ReturnType<this["forward"]>;

/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
forward(input: Tensor | forwards$Dropout$0Options, options?: forwards$Dropout$0Options): Tensor;
p: number;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface DropoutClass {
/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
(p?: number | null | signatures$Dropout$0Options, inplace?: boolean | null | signatures$Dropout$0Options, options?: signatures$Dropout$0Options): Dropout;

/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
new (p?: number | null | signatures$Dropout$0Options, inplace?: boolean | null | signatures$Dropout$0Options, options?: signatures$Dropout$0Options): Dropout;
prototype: Dropout }
type Dropout$Instance = Dropout;
interface forwards$Dropout2d$0Options { input?: Tensor; }
interface signatures$Dropout2d$0Options { p?: number | null; inplace?: boolean | null; }
/** The same for whole channels. */
interface Dropout2d extends Module {
/** The same for whole channels. */
(input: Tensor | forwards$Dropout2d$0Options, options?: forwards$Dropout2d$0Options): ReturnType<this["forward"]>;

/** The same for whole channels. */
forward(input: Tensor | forwards$Dropout2d$0Options, options?: forwards$Dropout2d$0Options): Tensor;
p: number;
inplace: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface Dropout2dClass {
/** The same for whole channels. */
(p?: number | null | signatures$Dropout2d$0Options, inplace?: boolean | null | signatures$Dropout2d$0Options, options?: signatures$Dropout2d$0Options): Dropout2d;

/** The same for whole channels. */
new (p?: number | null | signatures$Dropout2d$0Options, inplace?: boolean | null | signatures$Dropout2d$0Options, options?: signatures$Dropout2d$0Options): Dropout2d;
prototype: Dropout2d }
type Dropout2d$Instance = Dropout2d;
interface forwards$Embedding$0Options { input?: Tensor; }
interface signatures$Embedding$0Options { numEmbeddings?: number; embeddingDim?: number; paddingIdx?: number | Tensor | null; maxNorm?: number | Tensor | null; normType?: number | Tensor | null; scaleGradByFreq?: boolean | null; sparse?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
interface Embedding extends Module {
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
(input: Tensor | forwards$Embedding$0Options, options?: forwards$Embedding$0Options): ReturnType<this["forward"]>;

/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
forward(input: Tensor | forwards$Embedding$0Options, options?: forwards$Embedding$0Options): Tensor;
maxNorm: number | null;
normType: number;
scaleGradByFreq: boolean;
sparse: boolean;
numEmbeddings: number;
embeddingDim: number;
paddingIdx: number | null;
weight: Tensor;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface EmbeddingClass {
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
(numEmbeddings: number, embeddingDim: number | signatures$Embedding$0Options, paddingIdx?: number | Tensor | null | signatures$Embedding$0Options, maxNorm?: number | Tensor | null | signatures$Embedding$0Options, normType?: number | Tensor | null | signatures$Embedding$0Options, scaleGradByFreq?: boolean | null | signatures$Embedding$0Options, sparse?: boolean | null | signatures$Embedding$0Options, device?: string | number | null | signatures$Embedding$0Options, dtype?: DType | null | signatures$Embedding$0Options, options?: signatures$Embedding$0Options): Embedding;
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
(named: signatures$Embedding$0Options): Embedding;

/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
new (numEmbeddings: number, embeddingDim: number | signatures$Embedding$0Options, paddingIdx?: number | Tensor | null | signatures$Embedding$0Options, maxNorm?: number | Tensor | null | signatures$Embedding$0Options, normType?: number | Tensor | null | signatures$Embedding$0Options, scaleGradByFreq?: boolean | null | signatures$Embedding$0Options, sparse?: boolean | null | signatures$Embedding$0Options, device?: string | number | null | signatures$Embedding$0Options, dtype?: DType | null | signatures$Embedding$0Options, options?: signatures$Embedding$0Options): Embedding;
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
new (named: signatures$Embedding$0Options): Embedding;
prototype: Embedding }
type Embedding$Instance = Embedding;
interface forwards$Linear$0Options { input?: Tensor; }
interface signatures$Linear$0Options { inFeatures?: number; outFeatures?: number; bias?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
interface Linear extends Module {
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
(input: Tensor | forwards$Linear$0Options, options?: forwards$Linear$0Options): ReturnType<this["forward"]>;

/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
forward(input: Tensor | forwards$Linear$0Options, options?: forwards$Linear$0Options): Tensor;
inFeatures: number;
outFeatures: number;
weight: Tensor;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface LinearClass {
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
(inFeatures: number, outFeatures: number | signatures$Linear$0Options, bias?: boolean | null | signatures$Linear$0Options, device?: string | number | null | signatures$Linear$0Options, dtype?: DType | null | signatures$Linear$0Options, options?: signatures$Linear$0Options): Linear;
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
(named: signatures$Linear$0Options): Linear;

/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
new (inFeatures: number, outFeatures: number | signatures$Linear$0Options, bias?: boolean | null | signatures$Linear$0Options, device?: string | number | null | signatures$Linear$0Options, dtype?: DType | null | signatures$Linear$0Options, options?: signatures$Linear$0Options): Linear;
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
new (named: signatures$Linear$0Options): Linear;
prototype: Linear }
type Linear$Instance = Linear;
/** Gives its input back. It takes any settings, so that it can stand in for another layer. */
interface Identity extends Module { forward(input: unknown): Output; }
interface IdentityClass { (...args: unknown[]): Identity;
new (...args: unknown[]): Identity;
prototype: Identity }
type Identity$Instance = Identity;
interface forwards$Flatten$0Options { input?: Tensor; }
interface signatures$Flatten$0Options { startDim?: number | Tensor | null; endDim?: number | Tensor | null; }
/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
interface Flatten extends Module {
/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
(input: Tensor | forwards$Flatten$0Options, options?: forwards$Flatten$0Options): ReturnType<this["forward"]>;

/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
forward(input: Tensor | forwards$Flatten$0Options, options?: forwards$Flatten$0Options): Tensor;
startDim: number;
endDim: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface FlattenClass {
/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
(startDim?: number | Tensor | null | signatures$Flatten$0Options, endDim?: number | Tensor | null | signatures$Flatten$0Options, options?: signatures$Flatten$0Options): Flatten;

/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
new (startDim?: number | Tensor | null | signatures$Flatten$0Options, endDim?: number | Tensor | null | signatures$Flatten$0Options, options?: signatures$Flatten$0Options): Flatten;
prototype: Flatten }
type Flatten$Instance = Flatten;
interface forwards$Unflatten$0Options { input?: Tensor; }
interface signatures$Unflatten$0Options { dim?: number | Tensor; unflattenedSize?: number | Storage | readonly number[]; }
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
interface Unflatten extends Module {
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
(input: Tensor | forwards$Unflatten$0Options, options?: forwards$Unflatten$0Options): ReturnType<this["forward"]>;

/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
forward(input: Tensor | forwards$Unflatten$0Options, options?: forwards$Unflatten$0Options): Tensor;
dim: number;
unflattenedSize: readonly number[];
/** Draws the parameters afresh. */
resetParameters(): void; }
interface UnflattenClass {
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
(dim: number | Tensor, unflattenedSize: number | Storage | readonly number[] | signatures$Unflatten$0Options, options?: signatures$Unflatten$0Options): Unflatten;
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
(named: signatures$Unflatten$0Options): Unflatten;

/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
new (dim: number | Tensor, unflattenedSize: number | Storage | readonly number[] | signatures$Unflatten$0Options, options?: signatures$Unflatten$0Options): Unflatten;
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
new (named: signatures$Unflatten$0Options): Unflatten;
prototype: Unflatten }
type Unflatten$Instance = Unflatten;
interface forwards$CrossEntropyLoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$CrossEntropyLoss$0Options { weight?: Tensor | null; sizeAverage?: boolean | null; ignoreIndex?: number | Tensor | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; labelSmoothing?: number | Tensor | null; }
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
interface CrossEntropyLoss extends Module {
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
(input: Tensor, target: Tensor | forwards$CrossEntropyLoss$0Options, options?: forwards$CrossEntropyLoss$0Options): ReturnType<this["forward"]>;
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
(named: forwards$CrossEntropyLoss$0Options): ReturnType<this["forward"]>;

/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
forward(input: Tensor, target: Tensor | forwards$CrossEntropyLoss$0Options, options?: forwards$CrossEntropyLoss$0Options): Tensor;
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
forward(named: forwards$CrossEntropyLoss$0Options): Tensor;
reduce: boolean | null;
weight: Tensor | null;
sizeAverage: boolean | null;
ignoreIndex: number;
reduction: "none" | "mean" | "sum";
labelSmoothing: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface CrossEntropyLossClass {
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
(weight?: Tensor | null | signatures$CrossEntropyLoss$0Options, sizeAverage?: boolean | null | signatures$CrossEntropyLoss$0Options, ignoreIndex?: number | Tensor | null | signatures$CrossEntropyLoss$0Options, reduce?: boolean | null | signatures$CrossEntropyLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$CrossEntropyLoss$0Options, labelSmoothing?: number | Tensor | null | signatures$CrossEntropyLoss$0Options, options?: signatures$CrossEntropyLoss$0Options): CrossEntropyLoss;

/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
new (weight?: Tensor | null | signatures$CrossEntropyLoss$0Options, sizeAverage?: boolean | null | signatures$CrossEntropyLoss$0Options, ignoreIndex?: number | Tensor | null | signatures$CrossEntropyLoss$0Options, reduce?: boolean | null | signatures$CrossEntropyLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$CrossEntropyLoss$0Options, labelSmoothing?: number | Tensor | null | signatures$CrossEntropyLoss$0Options, options?: signatures$CrossEntropyLoss$0Options): CrossEntropyLoss;
prototype: CrossEntropyLoss }
type CrossEntropyLoss$Instance = CrossEntropyLoss;
interface forwards$NLLLoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$NLLLoss$0Options { weight?: Tensor | null; sizeAverage?: boolean | null; ignoreIndex?: number | Tensor | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
/** The loss of log probabilities against class labels. */
interface NLLLoss extends Module {
/** The loss of log probabilities against class labels. */
(input: Tensor, target: Tensor | forwards$NLLLoss$0Options, options?: forwards$NLLLoss$0Options): ReturnType<this["forward"]>;
/** The loss of log probabilities against class labels. */
(named: forwards$NLLLoss$0Options): ReturnType<this["forward"]>;

/** The loss of log probabilities against class labels. */
forward(input: Tensor, target: Tensor | forwards$NLLLoss$0Options, options?: forwards$NLLLoss$0Options): Tensor;
/** The loss of log probabilities against class labels. */
forward(named: forwards$NLLLoss$0Options): Tensor;
reduce: boolean | null;
weight: Tensor | null;
sizeAverage: boolean | null;
ignoreIndex: number;
reduction: "none" | "mean" | "sum";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface NLLLossClass {
/** The loss of log probabilities against class labels. */
(weight?: Tensor | null | signatures$NLLLoss$0Options, sizeAverage?: boolean | null | signatures$NLLLoss$0Options, ignoreIndex?: number | Tensor | null | signatures$NLLLoss$0Options, reduce?: boolean | null | signatures$NLLLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$NLLLoss$0Options, options?: signatures$NLLLoss$0Options): NLLLoss;

/** The loss of log probabilities against class labels. */
new (weight?: Tensor | null | signatures$NLLLoss$0Options, sizeAverage?: boolean | null | signatures$NLLLoss$0Options, ignoreIndex?: number | Tensor | null | signatures$NLLLoss$0Options, reduce?: boolean | null | signatures$NLLLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$NLLLoss$0Options, options?: signatures$NLLLoss$0Options): NLLLoss;
prototype: NLLLoss }
type NLLLoss$Instance = NLLLoss;
interface forwards$MSELoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$MSELoss$0Options { sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
interface MSELoss extends Module {
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
(input: Tensor, target: Tensor | forwards$MSELoss$0Options, options?: forwards$MSELoss$0Options): ReturnType<this["forward"]>;
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
(named: forwards$MSELoss$0Options): ReturnType<this["forward"]>;

/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
forward(input: Tensor, target: Tensor | forwards$MSELoss$0Options, options?: forwards$MSELoss$0Options): Tensor;
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
forward(named: forwards$MSELoss$0Options): Tensor;
reduce: boolean | null;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MSELossClass {
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
(sizeAverage?: boolean | null | signatures$MSELoss$0Options, reduce?: boolean | null | signatures$MSELoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$MSELoss$0Options, options?: signatures$MSELoss$0Options): MSELoss;

/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
new (sizeAverage?: boolean | null | signatures$MSELoss$0Options, reduce?: boolean | null | signatures$MSELoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$MSELoss$0Options, options?: signatures$MSELoss$0Options): MSELoss;
prototype: MSELoss }
type MSELoss$Instance = MSELoss;
interface forwards$L1Loss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$L1Loss$0Options { sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
/** The absolute error. */
interface L1Loss extends Module {
/** The absolute error. */
(input: Tensor, target: Tensor | forwards$L1Loss$0Options, options?: forwards$L1Loss$0Options): ReturnType<this["forward"]>;
/** The absolute error. */
(named: forwards$L1Loss$0Options): ReturnType<this["forward"]>;

/** The absolute error. */
forward(input: Tensor, target: Tensor | forwards$L1Loss$0Options, options?: forwards$L1Loss$0Options): Tensor;
/** The absolute error. */
forward(named: forwards$L1Loss$0Options): Tensor;
reduce: boolean | null;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface L1LossClass {
/** The absolute error. */
(sizeAverage?: boolean | null | signatures$L1Loss$0Options, reduce?: boolean | null | signatures$L1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$L1Loss$0Options, options?: signatures$L1Loss$0Options): L1Loss;

/** The absolute error. */
new (sizeAverage?: boolean | null | signatures$L1Loss$0Options, reduce?: boolean | null | signatures$L1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$L1Loss$0Options, options?: signatures$L1Loss$0Options): L1Loss;
prototype: L1Loss }
type L1Loss$Instance = L1Loss;
interface forwards$SmoothL1Loss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$SmoothL1Loss$0Options { sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; beta?: number | Tensor | null; }
/** The absolute error, made quadratic within `beta` of zero. */
interface SmoothL1Loss extends Module {
/** The absolute error, made quadratic within `beta` of zero. */
(input: Tensor, target: Tensor | forwards$SmoothL1Loss$0Options, options?: forwards$SmoothL1Loss$0Options): ReturnType<this["forward"]>;
/** The absolute error, made quadratic within `beta` of zero. */
(named: forwards$SmoothL1Loss$0Options): ReturnType<this["forward"]>;

/** The absolute error, made quadratic within `beta` of zero. */
forward(input: Tensor, target: Tensor | forwards$SmoothL1Loss$0Options, options?: forwards$SmoothL1Loss$0Options): Tensor;
/** The absolute error, made quadratic within `beta` of zero. */
forward(named: forwards$SmoothL1Loss$0Options): Tensor;
reduce: boolean | null;
beta: number;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface SmoothL1LossClass {
/** The absolute error, made quadratic within `beta` of zero. */
(sizeAverage?: boolean | null | signatures$SmoothL1Loss$0Options, reduce?: boolean | null | signatures$SmoothL1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$SmoothL1Loss$0Options, beta?: number | Tensor | null | signatures$SmoothL1Loss$0Options, options?: signatures$SmoothL1Loss$0Options): SmoothL1Loss;

/** The absolute error, made quadratic within `beta` of zero. */
new (sizeAverage?: boolean | null | signatures$SmoothL1Loss$0Options, reduce?: boolean | null | signatures$SmoothL1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$SmoothL1Loss$0Options, beta?: number | Tensor | null | signatures$SmoothL1Loss$0Options, options?: signatures$SmoothL1Loss$0Options): SmoothL1Loss;
prototype: SmoothL1Loss }
type SmoothL1Loss$Instance = SmoothL1Loss;
interface forwards$HuberLoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$HuberLoss$0Options { reduction?: "none" | "mean" | "sum" | null; delta?: number | Tensor | null; }
/** Half the squared error within `delta` of zero, and linear beyond. */
interface HuberLoss extends Module {
/** Half the squared error within `delta` of zero, and linear beyond. */
(input: Tensor, target: Tensor | forwards$HuberLoss$0Options, options?: forwards$HuberLoss$0Options): ReturnType<this["forward"]>;
/** Half the squared error within `delta` of zero, and linear beyond. */
(named: forwards$HuberLoss$0Options): ReturnType<this["forward"]>;

/** Half the squared error within `delta` of zero, and linear beyond. */
forward(input: Tensor, target: Tensor | forwards$HuberLoss$0Options, options?: forwards$HuberLoss$0Options): Tensor;
/** Half the squared error within `delta` of zero, and linear beyond. */
forward(named: forwards$HuberLoss$0Options): Tensor;
reduction: "none" | "mean" | "sum";
delta: number;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface HuberLossClass {
/** Half the squared error within `delta` of zero, and linear beyond. */
(reduction?: "none" | "mean" | "sum" | null | signatures$HuberLoss$0Options, delta?: number | Tensor | null | signatures$HuberLoss$0Options, options?: signatures$HuberLoss$0Options): HuberLoss;

/** Half the squared error within `delta` of zero, and linear beyond. */
new (reduction?: "none" | "mean" | "sum" | null | signatures$HuberLoss$0Options, delta?: number | Tensor | null | signatures$HuberLoss$0Options, options?: signatures$HuberLoss$0Options): HuberLoss;
prototype: HuberLoss }
type HuberLoss$Instance = HuberLoss;
interface forwards$BCELoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$BCELoss$0Options { weight?: Tensor | null; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
/** The cross-entropy of probabilities against targets from 0 to 1. */
interface BCELoss extends Module {
/** The cross-entropy of probabilities against targets from 0 to 1. */
(input: Tensor, target: Tensor | forwards$BCELoss$0Options, options?: forwards$BCELoss$0Options): ReturnType<this["forward"]>;
/** The cross-entropy of probabilities against targets from 0 to 1. */
(named: forwards$BCELoss$0Options): ReturnType<this["forward"]>;

/** The cross-entropy of probabilities against targets from 0 to 1. */
forward(input: Tensor, target: Tensor | forwards$BCELoss$0Options, options?: forwards$BCELoss$0Options): Tensor;
/** The cross-entropy of probabilities against targets from 0 to 1. */
forward(named: forwards$BCELoss$0Options): Tensor;
reduce: boolean | null;
weight: Tensor | null;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum";
/** Draws the parameters afresh. */
resetParameters(): void; }
interface BCELossClass {
/** The cross-entropy of probabilities against targets from 0 to 1. */
(weight?: Tensor | null | signatures$BCELoss$0Options, sizeAverage?: boolean | null | signatures$BCELoss$0Options, reduce?: boolean | null | signatures$BCELoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$BCELoss$0Options, options?: signatures$BCELoss$0Options): BCELoss;

/** The cross-entropy of probabilities against targets from 0 to 1. */
new (weight?: Tensor | null | signatures$BCELoss$0Options, sizeAverage?: boolean | null | signatures$BCELoss$0Options, reduce?: boolean | null | signatures$BCELoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$BCELoss$0Options, options?: signatures$BCELoss$0Options): BCELoss;
prototype: BCELoss }
type BCELoss$Instance = BCELoss;
interface forwards$BCEWithLogitsLoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$BCEWithLogitsLoss$0Options { weight?: Tensor | null; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; posWeight?: Tensor | null; }
/** The same for scores, without the rounding of a separate sigmoid. */
interface BCEWithLogitsLoss extends Module {
/** The same for scores, without the rounding of a separate sigmoid. */
(input: Tensor, target: Tensor | forwards$BCEWithLogitsLoss$0Options, options?: forwards$BCEWithLogitsLoss$0Options): ReturnType<this["forward"]>;
/** The same for scores, without the rounding of a separate sigmoid. */
(named: forwards$BCEWithLogitsLoss$0Options): ReturnType<this["forward"]>;

/** The same for scores, without the rounding of a separate sigmoid. */
forward(input: Tensor, target: Tensor | forwards$BCEWithLogitsLoss$0Options, options?: forwards$BCEWithLogitsLoss$0Options): Tensor;
/** The same for scores, without the rounding of a separate sigmoid. */
forward(named: forwards$BCEWithLogitsLoss$0Options): Tensor;
reduce: boolean | null;
weight: Tensor | null;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum";
posWeight: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface BCEWithLogitsLossClass {
/** The same for scores, without the rounding of a separate sigmoid. */
(weight?: Tensor | null | signatures$BCEWithLogitsLoss$0Options, sizeAverage?: boolean | null | signatures$BCEWithLogitsLoss$0Options, reduce?: boolean | null | signatures$BCEWithLogitsLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$BCEWithLogitsLoss$0Options, posWeight?: Tensor | null | signatures$BCEWithLogitsLoss$0Options, options?: signatures$BCEWithLogitsLoss$0Options): BCEWithLogitsLoss;

/** The same for scores, without the rounding of a separate sigmoid. */
new (weight?: Tensor | null | signatures$BCEWithLogitsLoss$0Options, sizeAverage?: boolean | null | signatures$BCEWithLogitsLoss$0Options, reduce?: boolean | null | signatures$BCEWithLogitsLoss$0Options, reduction?: "none" | "mean" | "sum" | null | signatures$BCEWithLogitsLoss$0Options, posWeight?: Tensor | null | signatures$BCEWithLogitsLoss$0Options, options?: signatures$BCEWithLogitsLoss$0Options): BCEWithLogitsLoss;
prototype: BCEWithLogitsLoss }
type BCEWithLogitsLoss$Instance = BCEWithLogitsLoss;
interface forwards$KLDivLoss$0Options { input?: Tensor; target?: Tensor; }
interface signatures$KLDivLoss$0Options { sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | "batchmean" | null; logTarget?: boolean | null; }
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
interface KLDivLoss extends Module {
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
(input: Tensor, target: Tensor | forwards$KLDivLoss$0Options, options?: forwards$KLDivLoss$0Options): ReturnType<this["forward"]>;
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
(named: forwards$KLDivLoss$0Options): ReturnType<this["forward"]>;

/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
forward(input: Tensor, target: Tensor | forwards$KLDivLoss$0Options, options?: forwards$KLDivLoss$0Options): Tensor;
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
forward(named: forwards$KLDivLoss$0Options): Tensor;
reduce: boolean | null;
sizeAverage: boolean | null;
reduction: "none" | "mean" | "sum" | "batchmean";
logTarget: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface KLDivLossClass {
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
(sizeAverage?: boolean | null | signatures$KLDivLoss$0Options, reduce?: boolean | null | signatures$KLDivLoss$0Options, reduction?: "none" | "mean" | "sum" | "batchmean" | null | signatures$KLDivLoss$0Options, logTarget?: boolean | null | signatures$KLDivLoss$0Options, options?: signatures$KLDivLoss$0Options): KLDivLoss;

/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
new (sizeAverage?: boolean | null | signatures$KLDivLoss$0Options, reduce?: boolean | null | signatures$KLDivLoss$0Options, reduction?: "none" | "mean" | "sum" | "batchmean" | null | signatures$KLDivLoss$0Options, logTarget?: boolean | null | signatures$KLDivLoss$0Options, options?: signatures$KLDivLoss$0Options): KLDivLoss;
prototype: KLDivLoss }
type KLDivLoss$Instance = KLDivLoss;
interface forwards$BatchNorm1d$0Options { input?: Tensor; }
interface signatures$BatchNorm1d$0Options { numFeatures?: number; eps?: number | Tensor | null; momentum?: number | Tensor | null; affine?: boolean | null; trackRunningStats?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
interface BatchNorm1d extends Module {
/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
(input: Tensor | forwards$BatchNorm1d$0Options, options?: forwards$BatchNorm1d$0Options): ReturnType<this["forward"]>;

/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
forward(input: Tensor | forwards$BatchNorm1d$0Options, options?: forwards$BatchNorm1d$0Options): Tensor;
eps: number;
momentum: number | null;
numFeatures: number;
affine: boolean;
trackRunningStats: boolean;
weight: Tensor | null;
bias: Tensor | null;
runningMean: Tensor | null;
runningVar: Tensor | null;
numBatchesTracked: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface BatchNorm1dClass {
/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
(numFeatures: number | signatures$BatchNorm1d$0Options, eps?: number | Tensor | null | signatures$BatchNorm1d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm1d$0Options, affine?: boolean | null | signatures$BatchNorm1d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm1d$0Options, device?: string | number | null | signatures$BatchNorm1d$0Options, dtype?: DType | null | signatures$BatchNorm1d$0Options, options?: signatures$BatchNorm1d$0Options): BatchNorm1d;

/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
new (numFeatures: number | signatures$BatchNorm1d$0Options, eps?: number | Tensor | null | signatures$BatchNorm1d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm1d$0Options, affine?: boolean | null | signatures$BatchNorm1d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm1d$0Options, device?: string | number | null | signatures$BatchNorm1d$0Options, dtype?: DType | null | signatures$BatchNorm1d$0Options, options?: signatures$BatchNorm1d$0Options): BatchNorm1d;
prototype: BatchNorm1d }
type BatchNorm1d$Instance = BatchNorm1d;
interface forwards$BatchNorm2d$0Options { input?: Tensor; }
interface signatures$BatchNorm2d$0Options { numFeatures?: number; eps?: number | Tensor | null; momentum?: number | Tensor | null; affine?: boolean | null; trackRunningStats?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/** The same for `[batch, channels, height, width]`. */
interface BatchNorm2d extends Module {
/** The same for `[batch, channels, height, width]`. */
(input: Tensor | forwards$BatchNorm2d$0Options, options?: forwards$BatchNorm2d$0Options): ReturnType<this["forward"]>;

/** The same for `[batch, channels, height, width]`. */
forward(input: Tensor | forwards$BatchNorm2d$0Options, options?: forwards$BatchNorm2d$0Options): Tensor;
eps: number;
momentum: number | null;
numFeatures: number;
affine: boolean;
trackRunningStats: boolean;
weight: Tensor | null;
bias: Tensor | null;
runningMean: Tensor | null;
runningVar: Tensor | null;
numBatchesTracked: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface BatchNorm2dClass {
/** The same for `[batch, channels, height, width]`. */
(numFeatures: number | signatures$BatchNorm2d$0Options, eps?: number | Tensor | null | signatures$BatchNorm2d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm2d$0Options, affine?: boolean | null | signatures$BatchNorm2d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm2d$0Options, device?: string | number | null | signatures$BatchNorm2d$0Options, dtype?: DType | null | signatures$BatchNorm2d$0Options, options?: signatures$BatchNorm2d$0Options): BatchNorm2d;

/** The same for `[batch, channels, height, width]`. */
new (numFeatures: number | signatures$BatchNorm2d$0Options, eps?: number | Tensor | null | signatures$BatchNorm2d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm2d$0Options, affine?: boolean | null | signatures$BatchNorm2d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm2d$0Options, device?: string | number | null | signatures$BatchNorm2d$0Options, dtype?: DType | null | signatures$BatchNorm2d$0Options, options?: signatures$BatchNorm2d$0Options): BatchNorm2d;
prototype: BatchNorm2d }
type BatchNorm2d$Instance = BatchNorm2d;
interface forwards$BatchNorm3d$0Options { input?: Tensor; }
interface signatures$BatchNorm3d$0Options { numFeatures?: number; eps?: number | Tensor | null; momentum?: number | Tensor | null; affine?: boolean | null; trackRunningStats?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/** The same for `[batch, channels, depth, height, width]`. */
interface BatchNorm3d extends Module {
/** The same for `[batch, channels, depth, height, width]`. */
(input: Tensor | forwards$BatchNorm3d$0Options, options?: forwards$BatchNorm3d$0Options): ReturnType<this["forward"]>;

/** The same for `[batch, channels, depth, height, width]`. */
forward(input: Tensor | forwards$BatchNorm3d$0Options, options?: forwards$BatchNorm3d$0Options): Tensor;
eps: number;
momentum: number | null;
numFeatures: number;
affine: boolean;
trackRunningStats: boolean;
weight: Tensor | null;
bias: Tensor | null;
runningMean: Tensor | null;
runningVar: Tensor | null;
numBatchesTracked: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface BatchNorm3dClass {
/** The same for `[batch, channels, depth, height, width]`. */
(numFeatures: number | signatures$BatchNorm3d$0Options, eps?: number | Tensor | null | signatures$BatchNorm3d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm3d$0Options, affine?: boolean | null | signatures$BatchNorm3d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm3d$0Options, device?: string | number | null | signatures$BatchNorm3d$0Options, dtype?: DType | null | signatures$BatchNorm3d$0Options, options?: signatures$BatchNorm3d$0Options): BatchNorm3d;

/** The same for `[batch, channels, depth, height, width]`. */
new (numFeatures: number | signatures$BatchNorm3d$0Options, eps?: number | Tensor | null | signatures$BatchNorm3d$0Options, momentum?: number | Tensor | null | signatures$BatchNorm3d$0Options, affine?: boolean | null | signatures$BatchNorm3d$0Options, trackRunningStats?: boolean | null | signatures$BatchNorm3d$0Options, device?: string | number | null | signatures$BatchNorm3d$0Options, dtype?: DType | null | signatures$BatchNorm3d$0Options, options?: signatures$BatchNorm3d$0Options): BatchNorm3d;
prototype: BatchNorm3d }
type BatchNorm3d$Instance = BatchNorm3d;
interface forwards$LayerNorm$0Options { input?: Tensor; }
interface signatures$LayerNorm$0Options { normalizedShape?: number | Storage | readonly number[]; eps?: number | Tensor | null; elementwiseAffine?: boolean | null; bias?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
interface LayerNorm extends Module {
/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
(input: Tensor | forwards$LayerNorm$0Options, options?: forwards$LayerNorm$0Options): ReturnType<this["forward"]>;

/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
forward(input: Tensor | forwards$LayerNorm$0Options, options?: forwards$LayerNorm$0Options): Tensor;
eps: number;
normalizedShape: readonly number[];
elementwiseAffine: boolean;
weight: Tensor | null;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface LayerNormClass {
/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
(normalizedShape: number | Storage | readonly number[] | signatures$LayerNorm$0Options, eps?: number | Tensor | null | signatures$LayerNorm$0Options, elementwiseAffine?: boolean | null | signatures$LayerNorm$0Options, bias?: boolean | null | signatures$LayerNorm$0Options, device?: string | number | null | signatures$LayerNorm$0Options, dtype?: DType | null | signatures$LayerNorm$0Options, options?: signatures$LayerNorm$0Options): LayerNorm;

/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
new (normalizedShape: number | Storage | readonly number[] | signatures$LayerNorm$0Options, eps?: number | Tensor | null | signatures$LayerNorm$0Options, elementwiseAffine?: boolean | null | signatures$LayerNorm$0Options, bias?: boolean | null | signatures$LayerNorm$0Options, device?: string | number | null | signatures$LayerNorm$0Options, dtype?: DType | null | signatures$LayerNorm$0Options, options?: signatures$LayerNorm$0Options): LayerNorm;
prototype: LayerNorm }
type LayerNorm$Instance = LayerNorm;
interface forwards$RMSNorm$0Options { input?: Tensor; }
interface signatures$RMSNorm$0Options { normalizedShape?: number | Storage | readonly number[]; eps?: number | Tensor | null; elementwiseAffine?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/** Divides each sample by the root of its mean square over its last dimensions. */
interface RMSNorm extends Module {
/** Divides each sample by the root of its mean square over its last dimensions. */
(input: Tensor | forwards$RMSNorm$0Options, options?: forwards$RMSNorm$0Options): ReturnType<this["forward"]>;

/** Divides each sample by the root of its mean square over its last dimensions. */
forward(input: Tensor | forwards$RMSNorm$0Options, options?: forwards$RMSNorm$0Options): Tensor;
eps: number | null;
normalizedShape: readonly number[];
elementwiseAffine: boolean;
weight: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface RMSNormClass {
/** Divides each sample by the root of its mean square over its last dimensions. */
(normalizedShape: number | Storage | readonly number[] | signatures$RMSNorm$0Options, eps?: number | Tensor | null | signatures$RMSNorm$0Options, elementwiseAffine?: boolean | null | signatures$RMSNorm$0Options, device?: string | number | null | signatures$RMSNorm$0Options, dtype?: DType | null | signatures$RMSNorm$0Options, options?: signatures$RMSNorm$0Options): RMSNorm;

/** Divides each sample by the root of its mean square over its last dimensions. */
new (normalizedShape: number | Storage | readonly number[] | signatures$RMSNorm$0Options, eps?: number | Tensor | null | signatures$RMSNorm$0Options, elementwiseAffine?: boolean | null | signatures$RMSNorm$0Options, device?: string | number | null | signatures$RMSNorm$0Options, dtype?: DType | null | signatures$RMSNorm$0Options, options?: signatures$RMSNorm$0Options): RMSNorm;
prototype: RMSNorm }
type RMSNorm$Instance = RMSNorm;
interface forwards$GroupNorm$0Options { input?: Tensor; }
interface signatures$GroupNorm$0Options { numGroups?: number; numChannels?: number; eps?: number | Tensor | null; affine?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/** Normalises each sample over groups of its channels. */
interface GroupNorm extends Module {
/** Normalises each sample over groups of its channels. */
(input: Tensor | forwards$GroupNorm$0Options, options?: forwards$GroupNorm$0Options): ReturnType<this["forward"]>;

/** Normalises each sample over groups of its channels. */
forward(input: Tensor | forwards$GroupNorm$0Options, options?: forwards$GroupNorm$0Options): Tensor;
eps: number;
numGroups: number;
affine: boolean;
numChannels: number;
weight: Tensor | null;
bias: Tensor | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface GroupNormClass {
/** Normalises each sample over groups of its channels. */
(numGroups: number, numChannels: number | signatures$GroupNorm$0Options, eps?: number | Tensor | null | signatures$GroupNorm$0Options, affine?: boolean | null | signatures$GroupNorm$0Options, device?: string | number | null | signatures$GroupNorm$0Options, dtype?: DType | null | signatures$GroupNorm$0Options, options?: signatures$GroupNorm$0Options): GroupNorm;
/** Normalises each sample over groups of its channels. */
(named: signatures$GroupNorm$0Options): GroupNorm;

/** Normalises each sample over groups of its channels. */
new (numGroups: number, numChannels: number | signatures$GroupNorm$0Options, eps?: number | Tensor | null | signatures$GroupNorm$0Options, affine?: boolean | null | signatures$GroupNorm$0Options, device?: string | number | null | signatures$GroupNorm$0Options, dtype?: DType | null | signatures$GroupNorm$0Options, options?: signatures$GroupNorm$0Options): GroupNorm;
/** Normalises each sample over groups of its channels. */
new (named: signatures$GroupNorm$0Options): GroupNorm;
prototype: GroupNorm }
type GroupNorm$Instance = GroupNorm;
interface forwards$MaxPool1d$0Options { input?: Tensor; }
interface signatures$MaxPool1d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; dilation?: Extent2 | null; returnIndices?: boolean | null; ceilMode?: boolean | null; }
/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
interface MaxPool1d extends Module {
/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
(input: Tensor | forwards$MaxPool1d$0Options, options?: forwards$MaxPool1d$0Options): ReturnType<this["forward"]>;

/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
forward(input: Tensor | forwards$MaxPool1d$0Options, options?: forwards$MaxPool1d$0Options): ValuesIndices & Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
dilation: number | readonly number[];
returnIndices: boolean;
kernelSize: number | readonly number[];
ceilMode: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MaxPool1dClass {
/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
(kernelSize: Extent2 | signatures$MaxPool1d$0Options, stride?: Extent2 | null | signatures$MaxPool1d$0Options, padding?: Extent2 | null | signatures$MaxPool1d$0Options, dilation?: Extent2 | null | signatures$MaxPool1d$0Options, returnIndices?: boolean | null | signatures$MaxPool1d$0Options, ceilMode?: boolean | null | signatures$MaxPool1d$0Options, options?: signatures$MaxPool1d$0Options): MaxPool1d;

/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
new (kernelSize: Extent2 | signatures$MaxPool1d$0Options, stride?: Extent2 | null | signatures$MaxPool1d$0Options, padding?: Extent2 | null | signatures$MaxPool1d$0Options, dilation?: Extent2 | null | signatures$MaxPool1d$0Options, returnIndices?: boolean | null | signatures$MaxPool1d$0Options, ceilMode?: boolean | null | signatures$MaxPool1d$0Options, options?: signatures$MaxPool1d$0Options): MaxPool1d;
prototype: MaxPool1d }
type MaxPool1d$Instance = MaxPool1d;
interface forwards$MaxPool2d$0Options { input?: Tensor; }
interface signatures$MaxPool2d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; dilation?: Extent2 | null; returnIndices?: boolean | null; ceilMode?: boolean | null; }
/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
interface MaxPool2d extends Module {
/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
(input: Tensor | forwards$MaxPool2d$0Options, options?: forwards$MaxPool2d$0Options): ReturnType<this["forward"]>;

/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
forward(input: Tensor | forwards$MaxPool2d$0Options, options?: forwards$MaxPool2d$0Options): ValuesIndices & Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
dilation: number | readonly number[];
returnIndices: boolean;
kernelSize: number | readonly number[];
ceilMode: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MaxPool2dClass {
/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
(kernelSize: Extent2 | signatures$MaxPool2d$0Options, stride?: Extent2 | null | signatures$MaxPool2d$0Options, padding?: Extent2 | null | signatures$MaxPool2d$0Options, dilation?: Extent2 | null | signatures$MaxPool2d$0Options, returnIndices?: boolean | null | signatures$MaxPool2d$0Options, ceilMode?: boolean | null | signatures$MaxPool2d$0Options, options?: signatures$MaxPool2d$0Options): MaxPool2d;

/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
new (kernelSize: Extent2 | signatures$MaxPool2d$0Options, stride?: Extent2 | null | signatures$MaxPool2d$0Options, padding?: Extent2 | null | signatures$MaxPool2d$0Options, dilation?: Extent2 | null | signatures$MaxPool2d$0Options, returnIndices?: boolean | null | signatures$MaxPool2d$0Options, ceilMode?: boolean | null | signatures$MaxPool2d$0Options, options?: signatures$MaxPool2d$0Options): MaxPool2d;
prototype: MaxPool2d }
type MaxPool2d$Instance = MaxPool2d;
interface forwards$MaxPool3d$0Options { input?: Tensor; }
interface signatures$MaxPool3d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; dilation?: Extent2 | null; returnIndices?: boolean | null; ceilMode?: boolean | null; }
/** `MaxPool1d` over the last three dimensions. */
interface MaxPool3d extends Module {
/** `MaxPool1d` over the last three dimensions. */
(input: Tensor | forwards$MaxPool3d$0Options, options?: forwards$MaxPool3d$0Options): ReturnType<this["forward"]>;

/** `MaxPool1d` over the last three dimensions. */
forward(input: Tensor | forwards$MaxPool3d$0Options, options?: forwards$MaxPool3d$0Options): ValuesIndices & Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
dilation: number | readonly number[];
returnIndices: boolean;
kernelSize: number | readonly number[];
ceilMode: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface MaxPool3dClass {
/** `MaxPool1d` over the last three dimensions. */
(kernelSize: Extent2 | signatures$MaxPool3d$0Options, stride?: Extent2 | null | signatures$MaxPool3d$0Options, padding?: Extent2 | null | signatures$MaxPool3d$0Options, dilation?: Extent2 | null | signatures$MaxPool3d$0Options, returnIndices?: boolean | null | signatures$MaxPool3d$0Options, ceilMode?: boolean | null | signatures$MaxPool3d$0Options, options?: signatures$MaxPool3d$0Options): MaxPool3d;

/** `MaxPool1d` over the last three dimensions. */
new (kernelSize: Extent2 | signatures$MaxPool3d$0Options, stride?: Extent2 | null | signatures$MaxPool3d$0Options, padding?: Extent2 | null | signatures$MaxPool3d$0Options, dilation?: Extent2 | null | signatures$MaxPool3d$0Options, returnIndices?: boolean | null | signatures$MaxPool3d$0Options, ceilMode?: boolean | null | signatures$MaxPool3d$0Options, options?: signatures$MaxPool3d$0Options): MaxPool3d;
prototype: MaxPool3d }
type MaxPool3d$Instance = MaxPool3d;
interface forwards$AvgPool1d$0Options { input?: Tensor; }
interface signatures$AvgPool1d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; }
/** The mean of each window along the last dimension. */
interface AvgPool1d extends Module {
/** The mean of each window along the last dimension. */
(input: Tensor | forwards$AvgPool1d$0Options, options?: forwards$AvgPool1d$0Options): ReturnType<this["forward"]>;

/** The mean of each window along the last dimension. */
forward(input: Tensor | forwards$AvgPool1d$0Options, options?: forwards$AvgPool1d$0Options): Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
kernelSize: number | readonly number[];
ceilMode: boolean;
countIncludePad: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AvgPool1dClass {
/** The mean of each window along the last dimension. */
(kernelSize: Extent2 | signatures$AvgPool1d$0Options, stride?: Extent2 | null | signatures$AvgPool1d$0Options, padding?: Extent2 | null | signatures$AvgPool1d$0Options, ceilMode?: boolean | null | signatures$AvgPool1d$0Options, countIncludePad?: boolean | null | signatures$AvgPool1d$0Options, options?: signatures$AvgPool1d$0Options): AvgPool1d;

/** The mean of each window along the last dimension. */
new (kernelSize: Extent2 | signatures$AvgPool1d$0Options, stride?: Extent2 | null | signatures$AvgPool1d$0Options, padding?: Extent2 | null | signatures$AvgPool1d$0Options, ceilMode?: boolean | null | signatures$AvgPool1d$0Options, countIncludePad?: boolean | null | signatures$AvgPool1d$0Options, options?: signatures$AvgPool1d$0Options): AvgPool1d;
prototype: AvgPool1d }
type AvgPool1d$Instance = AvgPool1d;
interface forwards$AvgPool2d$0Options { input?: Tensor; }
interface signatures$AvgPool2d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; divisorOverride?: number | Tensor | null; }
/** `AvgPool1d` over the last two dimensions. */
interface AvgPool2d extends Module {
/** `AvgPool1d` over the last two dimensions. */
(input: Tensor | forwards$AvgPool2d$0Options, options?: forwards$AvgPool2d$0Options): ReturnType<this["forward"]>;

/** `AvgPool1d` over the last two dimensions. */
forward(input: Tensor | forwards$AvgPool2d$0Options, options?: forwards$AvgPool2d$0Options): Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
kernelSize: number | readonly number[];
ceilMode: boolean;
countIncludePad: boolean;
divisorOverride: number | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AvgPool2dClass {
/** `AvgPool1d` over the last two dimensions. */
(kernelSize: Extent2 | signatures$AvgPool2d$0Options, stride?: Extent2 | null | signatures$AvgPool2d$0Options, padding?: Extent2 | null | signatures$AvgPool2d$0Options, ceilMode?: boolean | null | signatures$AvgPool2d$0Options, countIncludePad?: boolean | null | signatures$AvgPool2d$0Options, divisorOverride?: number | Tensor | null | signatures$AvgPool2d$0Options, options?: signatures$AvgPool2d$0Options): AvgPool2d;

/** `AvgPool1d` over the last two dimensions. */
new (kernelSize: Extent2 | signatures$AvgPool2d$0Options, stride?: Extent2 | null | signatures$AvgPool2d$0Options, padding?: Extent2 | null | signatures$AvgPool2d$0Options, ceilMode?: boolean | null | signatures$AvgPool2d$0Options, countIncludePad?: boolean | null | signatures$AvgPool2d$0Options, divisorOverride?: number | Tensor | null | signatures$AvgPool2d$0Options, options?: signatures$AvgPool2d$0Options): AvgPool2d;
prototype: AvgPool2d }
type AvgPool2d$Instance = AvgPool2d;
interface forwards$AvgPool3d$0Options { input?: Tensor; }
interface signatures$AvgPool3d$0Options { kernelSize?: Extent2; stride?: Extent2 | null; padding?: Extent2 | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; divisorOverride?: number | Tensor | null; }
/** `AvgPool1d` over the last three dimensions. */
interface AvgPool3d extends Module {
/** `AvgPool1d` over the last three dimensions. */
(input: Tensor | forwards$AvgPool3d$0Options, options?: forwards$AvgPool3d$0Options): ReturnType<this["forward"]>;

/** `AvgPool1d` over the last three dimensions. */
forward(input: Tensor | forwards$AvgPool3d$0Options, options?: forwards$AvgPool3d$0Options): Tensor;
stride: number | readonly number[] | null;
padding: number | readonly number[];
kernelSize: number | readonly number[];
ceilMode: boolean;
countIncludePad: boolean;
divisorOverride: number | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AvgPool3dClass {
/** `AvgPool1d` over the last three dimensions. */
(kernelSize: Extent2 | signatures$AvgPool3d$0Options, stride?: Extent2 | null | signatures$AvgPool3d$0Options, padding?: Extent2 | null | signatures$AvgPool3d$0Options, ceilMode?: boolean | null | signatures$AvgPool3d$0Options, countIncludePad?: boolean | null | signatures$AvgPool3d$0Options, divisorOverride?: number | Tensor | null | signatures$AvgPool3d$0Options, options?: signatures$AvgPool3d$0Options): AvgPool3d;

/** `AvgPool1d` over the last three dimensions. */
new (kernelSize: Extent2 | signatures$AvgPool3d$0Options, stride?: Extent2 | null | signatures$AvgPool3d$0Options, padding?: Extent2 | null | signatures$AvgPool3d$0Options, ceilMode?: boolean | null | signatures$AvgPool3d$0Options, countIncludePad?: boolean | null | signatures$AvgPool3d$0Options, divisorOverride?: number | Tensor | null | signatures$AvgPool3d$0Options, options?: signatures$AvgPool3d$0Options): AvgPool3d;
prototype: AvgPool3d }
type AvgPool3d$Instance = AvgPool3d;
interface forwards$AdaptiveMaxPool1d$0Options { input?: Tensor; }
interface signatures$AdaptiveMaxPool1d$0Options { outputSize?: number | readonly (number | null)[]; returnIndices?: boolean | null; }
/** The largest elements of `outputSize` windows that cover the last dimension. */
interface AdaptiveMaxPool1d extends Module {
/** The largest elements of `outputSize` windows that cover the last dimension. */
(input: Tensor | forwards$AdaptiveMaxPool1d$0Options, options?: forwards$AdaptiveMaxPool1d$0Options): ReturnType<this["forward"]>;

/** The largest elements of `outputSize` windows that cover the last dimension. */
forward(input: Tensor | forwards$AdaptiveMaxPool1d$0Options, options?: forwards$AdaptiveMaxPool1d$0Options): ValuesIndices & Tensor;
outputSize: number | readonly (number | null)[];
returnIndices: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveMaxPool1dClass {
/** The largest elements of `outputSize` windows that cover the last dimension. */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool1d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool1d$0Options, options?: signatures$AdaptiveMaxPool1d$0Options): AdaptiveMaxPool1d;

/** The largest elements of `outputSize` windows that cover the last dimension. */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool1d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool1d$0Options, options?: signatures$AdaptiveMaxPool1d$0Options): AdaptiveMaxPool1d;
prototype: AdaptiveMaxPool1d }
type AdaptiveMaxPool1d$Instance = AdaptiveMaxPool1d;
interface forwards$AdaptiveMaxPool2d$0Options { input?: Tensor; }
interface signatures$AdaptiveMaxPool2d$0Options { outputSize?: number | readonly (number | null)[]; returnIndices?: boolean | null; }
/** `AdaptiveMaxPool1d` over the last two dimensions. */
interface AdaptiveMaxPool2d extends Module {
/** `AdaptiveMaxPool1d` over the last two dimensions. */
(input: Tensor | forwards$AdaptiveMaxPool2d$0Options, options?: forwards$AdaptiveMaxPool2d$0Options): ReturnType<this["forward"]>;

/** `AdaptiveMaxPool1d` over the last two dimensions. */
forward(input: Tensor | forwards$AdaptiveMaxPool2d$0Options, options?: forwards$AdaptiveMaxPool2d$0Options): ValuesIndices & Tensor;
outputSize: number | readonly (number | null)[];
returnIndices: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveMaxPool2dClass {
/** `AdaptiveMaxPool1d` over the last two dimensions. */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool2d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool2d$0Options, options?: signatures$AdaptiveMaxPool2d$0Options): AdaptiveMaxPool2d;

/** `AdaptiveMaxPool1d` over the last two dimensions. */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool2d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool2d$0Options, options?: signatures$AdaptiveMaxPool2d$0Options): AdaptiveMaxPool2d;
prototype: AdaptiveMaxPool2d }
type AdaptiveMaxPool2d$Instance = AdaptiveMaxPool2d;
interface forwards$AdaptiveMaxPool3d$0Options { input?: Tensor; }
interface signatures$AdaptiveMaxPool3d$0Options { outputSize?: number | readonly (number | null)[]; returnIndices?: boolean | null; }
/** `AdaptiveMaxPool1d` over the last three dimensions. */
interface AdaptiveMaxPool3d extends Module {
/** `AdaptiveMaxPool1d` over the last three dimensions. */
(input: Tensor | forwards$AdaptiveMaxPool3d$0Options, options?: forwards$AdaptiveMaxPool3d$0Options): ReturnType<this["forward"]>;

/** `AdaptiveMaxPool1d` over the last three dimensions. */
forward(input: Tensor | forwards$AdaptiveMaxPool3d$0Options, options?: forwards$AdaptiveMaxPool3d$0Options): ValuesIndices & Tensor;
outputSize: number | readonly (number | null)[];
returnIndices: boolean;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveMaxPool3dClass {
/** `AdaptiveMaxPool1d` over the last three dimensions. */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool3d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool3d$0Options, options?: signatures$AdaptiveMaxPool3d$0Options): AdaptiveMaxPool3d;

/** `AdaptiveMaxPool1d` over the last three dimensions. */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveMaxPool3d$0Options, returnIndices?: boolean | null | signatures$AdaptiveMaxPool3d$0Options, options?: signatures$AdaptiveMaxPool3d$0Options): AdaptiveMaxPool3d;
prototype: AdaptiveMaxPool3d }
type AdaptiveMaxPool3d$Instance = AdaptiveMaxPool3d;
interface forwards$AdaptiveAvgPool1d$0Options { input?: Tensor; }
interface signatures$AdaptiveAvgPool1d$0Options { outputSize?: number | readonly (number | null)[]; }
/** The means of `outputSize` windows that cover the last dimension. */
interface AdaptiveAvgPool1d extends Module {
/** The means of `outputSize` windows that cover the last dimension. */
(input: Tensor | forwards$AdaptiveAvgPool1d$0Options, options?: forwards$AdaptiveAvgPool1d$0Options): ReturnType<this["forward"]>;

/** The means of `outputSize` windows that cover the last dimension. */
forward(input: Tensor | forwards$AdaptiveAvgPool1d$0Options, options?: forwards$AdaptiveAvgPool1d$0Options): Tensor;
outputSize: number | readonly (number | null)[];
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveAvgPool1dClass {
/** The means of `outputSize` windows that cover the last dimension. */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool1d$0Options, options?: signatures$AdaptiveAvgPool1d$0Options): AdaptiveAvgPool1d;

/** The means of `outputSize` windows that cover the last dimension. */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool1d$0Options, options?: signatures$AdaptiveAvgPool1d$0Options): AdaptiveAvgPool1d;
prototype: AdaptiveAvgPool1d }
type AdaptiveAvgPool1d$Instance = AdaptiveAvgPool1d;
interface forwards$AdaptiveAvgPool2d$0Options { input?: Tensor; }
interface signatures$AdaptiveAvgPool2d$0Options { outputSize?: number | readonly (number | null)[]; }
/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
interface AdaptiveAvgPool2d extends Module {
/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
(input: Tensor | forwards$AdaptiveAvgPool2d$0Options, options?: forwards$AdaptiveAvgPool2d$0Options): ReturnType<this["forward"]>;

/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
forward(input: Tensor | forwards$AdaptiveAvgPool2d$0Options, options?: forwards$AdaptiveAvgPool2d$0Options): Tensor;
outputSize: number | readonly (number | null)[];
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveAvgPool2dClass {
/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool2d$0Options, options?: signatures$AdaptiveAvgPool2d$0Options): AdaptiveAvgPool2d;

/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool2d$0Options, options?: signatures$AdaptiveAvgPool2d$0Options): AdaptiveAvgPool2d;
prototype: AdaptiveAvgPool2d }
type AdaptiveAvgPool2d$Instance = AdaptiveAvgPool2d;
interface forwards$AdaptiveAvgPool3d$0Options { input?: Tensor; }
interface signatures$AdaptiveAvgPool3d$0Options { outputSize?: number | readonly (number | null)[]; }
/** `AdaptiveAvgPool1d` over the last three dimensions. */
interface AdaptiveAvgPool3d extends Module {
/** `AdaptiveAvgPool1d` over the last three dimensions. */
(input: Tensor | forwards$AdaptiveAvgPool3d$0Options, options?: forwards$AdaptiveAvgPool3d$0Options): ReturnType<this["forward"]>;

/** `AdaptiveAvgPool1d` over the last three dimensions. */
forward(input: Tensor | forwards$AdaptiveAvgPool3d$0Options, options?: forwards$AdaptiveAvgPool3d$0Options): Tensor;
outputSize: number | readonly (number | null)[];
/** Draws the parameters afresh. */
resetParameters(): void; }
interface AdaptiveAvgPool3dClass {
/** `AdaptiveAvgPool1d` over the last three dimensions. */
(outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool3d$0Options, options?: signatures$AdaptiveAvgPool3d$0Options): AdaptiveAvgPool3d;

/** `AdaptiveAvgPool1d` over the last three dimensions. */
new (outputSize: number | readonly (number | null)[] | signatures$AdaptiveAvgPool3d$0Options, options?: signatures$AdaptiveAvgPool3d$0Options): AdaptiveAvgPool3d;
prototype: AdaptiveAvgPool3d }
type AdaptiveAvgPool3d$Instance = AdaptiveAvgPool3d;
interface forwards$TransformerEncoderLayer$0Options { src?: Tensor; srcMask?: Tensor | null; srcKeyPaddingMask?: Tensor | null; isCausal?: boolean | null; }
interface signatures$TransformerEncoderLayer$0Options { dModel?: number; nhead?: number; dimFeedforward?: number | null; dropout?: number | null; activation?: "relu" | "gelu" | Activation | null; layerNormEps?: number | Tensor | null; batchFirst?: boolean | null; normFirst?: boolean | null; bias?: boolean | null; device?: string | number | null; dtype?: DType | null; }
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
interface TransformerEncoderLayer extends Module {
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
(src: Tensor | forwards$TransformerEncoderLayer$0Options, srcMask?: Tensor | null | forwards$TransformerEncoderLayer$0Options, srcKeyPaddingMask?: Tensor | null | forwards$TransformerEncoderLayer$0Options, isCausal?: boolean | null | forwards$TransformerEncoderLayer$0Options, options?: forwards$TransformerEncoderLayer$0Options): ReturnType<this["forward"]>;

/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
forward(src: Tensor | forwards$TransformerEncoderLayer$0Options, srcMask?: Tensor | null | forwards$TransformerEncoderLayer$0Options, srcKeyPaddingMask?: Tensor | null | forwards$TransformerEncoderLayer$0Options, isCausal?: boolean | null | forwards$TransformerEncoderLayer$0Options, options?: forwards$TransformerEncoderLayer$0Options): Tensor;
bias: boolean;
batchFirst: boolean;
dModel: number;
nhead: number;
dimFeedforward: number;
layerNormEps: number;
normFirst: boolean;
selfAttn: MultiheadAttention;
linear1: Linear;
dropout: Dropout;
linear2: Linear;
norm1: LayerNorm;
norm2: LayerNorm;
dropout1: Dropout;
dropout2: Dropout;
activation(input: Tensor): Tensor;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface TransformerEncoderLayerClass {
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
(dModel: number, nhead: number | signatures$TransformerEncoderLayer$0Options, dimFeedforward?: number | null | signatures$TransformerEncoderLayer$0Options, dropout?: number | null | signatures$TransformerEncoderLayer$0Options, activation?: "relu" | "gelu" | Activation | null | signatures$TransformerEncoderLayer$0Options, layerNormEps?: number | Tensor | null | signatures$TransformerEncoderLayer$0Options, batchFirst?: boolean | null | signatures$TransformerEncoderLayer$0Options, normFirst?: boolean | null | signatures$TransformerEncoderLayer$0Options, bias?: boolean | null | signatures$TransformerEncoderLayer$0Options, device?: string | number | null | signatures$TransformerEncoderLayer$0Options, dtype?: DType | null | signatures$TransformerEncoderLayer$0Options, options?: signatures$TransformerEncoderLayer$0Options): TransformerEncoderLayer;
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
(named: signatures$TransformerEncoderLayer$0Options): TransformerEncoderLayer;

/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
new (dModel: number, nhead: number | signatures$TransformerEncoderLayer$0Options, dimFeedforward?: number | null | signatures$TransformerEncoderLayer$0Options, dropout?: number | null | signatures$TransformerEncoderLayer$0Options, activation?: "relu" | "gelu" | Activation | null | signatures$TransformerEncoderLayer$0Options, layerNormEps?: number | Tensor | null | signatures$TransformerEncoderLayer$0Options, batchFirst?: boolean | null | signatures$TransformerEncoderLayer$0Options, normFirst?: boolean | null | signatures$TransformerEncoderLayer$0Options, bias?: boolean | null | signatures$TransformerEncoderLayer$0Options, device?: string | number | null | signatures$TransformerEncoderLayer$0Options, dtype?: DType | null | signatures$TransformerEncoderLayer$0Options, options?: signatures$TransformerEncoderLayer$0Options): TransformerEncoderLayer;
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
new (named: signatures$TransformerEncoderLayer$0Options): TransformerEncoderLayer;
prototype: TransformerEncoderLayer }
type TransformerEncoderLayer$Instance = TransformerEncoderLayer;
interface forwards$Upsample$0Options { input?: Tensor; }
interface signatures$Upsample$0Options { size?: number | Storage | readonly number[] | null; scaleFactor?: number | readonly number[] | null; mode?: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear" | null; alignCorners?: boolean | null; recomputeScaleFactor?: boolean | null; }
/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
interface Upsample extends Module {
/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
(input: Tensor | forwards$Upsample$0Options, options?: forwards$Upsample$0Options): ReturnType<this["forward"]>;

/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
forward(input: Tensor | forwards$Upsample$0Options, options?: forwards$Upsample$0Options): Tensor;
mode: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear";
size: readonly number[] | null;
scaleFactor: readonly number[] | null;
alignCorners: boolean | null;
recomputeScaleFactor: boolean | null;
/** Draws the parameters afresh. */
resetParameters(): void; }
interface UpsampleClass {
/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
(size?: number | Storage | readonly number[] | null | signatures$Upsample$0Options, scaleFactor?: number | readonly number[] | null | signatures$Upsample$0Options, mode?: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear" | null | signatures$Upsample$0Options, alignCorners?: boolean | null | signatures$Upsample$0Options, recomputeScaleFactor?: boolean | null | signatures$Upsample$0Options, options?: signatures$Upsample$0Options): Upsample;

/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
new (size?: number | Storage | readonly number[] | null | signatures$Upsample$0Options, scaleFactor?: number | readonly number[] | null | signatures$Upsample$0Options, mode?: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear" | null | signatures$Upsample$0Options, alignCorners?: boolean | null | signatures$Upsample$0Options, recomputeScaleFactor?: boolean | null | signatures$Upsample$0Options, options?: signatures$Upsample$0Options): Upsample;
prototype: Upsample }
type Upsample$Instance = Upsample;
interface Functional {

/**
 * `softmax(query @ key.mT * scale + attnMask) @ value` over the last two dimensions. `scale` defaults to one over the
 * root of the query's last size. A bool mask is true where attention is allowed, and `isCausal` allows no later position.
 * A query that may attend to nothing gives zeros. With `enableGqa`, key and value may have fewer heads, in dimension -3.
 * @example torch.nn.functional.scaledDotProductAttention(torch.ones(2, 1), torch.ones(2, 1), torch.tensor([[2], [4]]), { isCausal: true }) // [[2], [3]]
 */
scaledDotProductAttention(query: Tensor, key: Tensor, value: Tensor | functional$scaledDotProductAttention$0Options, attnMask?: Tensor | null | functional$scaledDotProductAttention$0Options, dropoutP?: number | Tensor | null | functional$scaledDotProductAttention$0Options, isCausal?: boolean | null | functional$scaledDotProductAttention$0Options, scale?: number | Tensor | null | functional$scaledDotProductAttention$0Options, enableGqa?: boolean | null | functional$scaledDotProductAttention$0Options, options?: functional$scaledDotProductAttention$0Options): Tensor;
/**
 * `softmax(query @ key.mT * scale + attnMask) @ value` over the last two dimensions. `scale` defaults to one over the
 * root of the query's last size. A bool mask is true where attention is allowed, and `isCausal` allows no later position.
 * A query that may attend to nothing gives zeros. With `enableGqa`, key and value may have fewer heads, in dimension -3.
 * @example torch.nn.functional.scaledDotProductAttention(torch.ones(2, 1), torch.ones(2, 1), torch.tensor([[2], [4]]), { isCausal: true }) // [[2], [3]]
 */
scaledDotProductAttention(named: functional$scaledDotProductAttention$0Options): Tensor;
/**
 * `softmax(query @ key.mT * scale + attnMask) @ value` over the last two dimensions. `scale` defaults to one over the
 * root of the query's last size. A bool mask is true where attention is allowed, and `isCausal` allows no later position.
 * A query that may attend to nothing gives zeros. With `enableGqa`, key and value may have fewer heads, in dimension -3.
 * @example torch.nn.functional.scaledDotProductAttention(torch.ones(2, 1), torch.ones(2, 1), torch.tensor([[2], [4]]), { isCausal: true }) // [[2], [3]]
 */
scaledDotProductAttention(query: Tensor, named: functional$scaledDotProductAttention$0Options): Tensor;

/**
 * Minus the input at each sample's label, for log-probabilities of shape `[classes]` or `[samples, classes, ...]`.
 * `weight` scales each class, and "mean" divides by the labels' total weight. A label of `ignoreIndex` counts for nothing.
 * @example torch.nn.functional.nllLoss(torch.tensor([[-1, -2], [-3, -4]]), torch.LongTensor([0, 1])) // 2.5
 */
nllLoss(input: Tensor, target: Tensor | functional$nllLoss$0Options, weight?: Tensor | null | functional$nllLoss$0Options, sizeAverage?: boolean | null | functional$nllLoss$0Options, ignoreIndex?: number | Tensor | null | functional$nllLoss$0Options, reduce?: boolean | null | functional$nllLoss$0Options, reduction?: "none" | "mean" | "sum" | null | functional$nllLoss$0Options, options?: functional$nllLoss$0Options): Tensor;
/**
 * Minus the input at each sample's label, for log-probabilities of shape `[classes]` or `[samples, classes, ...]`.
 * `weight` scales each class, and "mean" divides by the labels' total weight. A label of `ignoreIndex` counts for nothing.
 * @example torch.nn.functional.nllLoss(torch.tensor([[-1, -2], [-3, -4]]), torch.LongTensor([0, 1])) // 2.5
 */
nllLoss(named: functional$nllLoss$0Options): Tensor;

/**
 * `nllLoss` of the `logSoftmax` of raw scores. A target of the input's own shape holds probabilities instead of labels.
 * `labelSmoothing` moves that share of the target evenly to all classes.
 * @example torch.nn.functional.crossEntropy(torch.zeros(1, 4), torch.LongTensor([2])) // 1.3863
 * @example torch.nn.functional.crossEntropy(torch.tensor([[0, 1]]), torch.tensor([[0.5, 0.5]])) // 0.8133
 */
crossEntropy(input: Tensor, target: Tensor | functional$crossEntropy$0Options, weight?: Tensor | null | functional$crossEntropy$0Options, sizeAverage?: boolean | null | functional$crossEntropy$0Options, ignoreIndex?: number | Tensor | null | functional$crossEntropy$0Options, reduce?: boolean | null | functional$crossEntropy$0Options, reduction?: "none" | "mean" | "sum" | null | functional$crossEntropy$0Options, labelSmoothing?: number | Tensor | null | functional$crossEntropy$0Options, options?: functional$crossEntropy$0Options): Tensor;
/**
 * `nllLoss` of the `logSoftmax` of raw scores. A target of the input's own shape holds probabilities instead of labels.
 * `labelSmoothing` moves that share of the target evenly to all classes.
 * @example torch.nn.functional.crossEntropy(torch.zeros(1, 4), torch.LongTensor([2])) // 1.3863
 * @example torch.nn.functional.crossEntropy(torch.tensor([[0, 1]]), torch.tensor([[0.5, 0.5]])) // 0.8133
 */
crossEntropy(named: functional$crossEntropy$0Options): Tensor;

/**
 * Slides filters along `[batch, channels, length]`, without flipping them. The batch may be left out.
 * `weight` is `[outChannels, channels / groups, size]`, and `padding` may be `"same"` or `"valid"`.
 * @example torch.nn.functional.conv1d(torch.tensor([[1, 2, 4]]), torch.tensor([[[-1, 1]]])) // [[1, 2]]
 */
conv1d(input: Tensor, weight: Tensor | functional$conv1d$0Options, bias?: Tensor | null | functional$conv1d$0Options, stride?: number | Storage | readonly number[] | null | functional$conv1d$0Options, padding?: number | readonly number[] | "same" | "valid" | null | functional$conv1d$0Options, dilation?: number | Storage | readonly number[] | null | functional$conv1d$0Options, groups?: number | Tensor | null | functional$conv1d$0Options, options?: functional$conv1d$0Options): Tensor;
/**
 * Slides filters along `[batch, channels, length]`, without flipping them. The batch may be left out.
 * `weight` is `[outChannels, channels / groups, size]`, and `padding` may be `"same"` or `"valid"`.
 * @example torch.nn.functional.conv1d(torch.tensor([[1, 2, 4]]), torch.tensor([[[-1, 1]]])) // [[1, 2]]
 */
conv1d(named: functional$conv1d$0Options): Tensor;

/**
 * `conv1d` over `[batch, channels, height, width]`. Each setting is one number, or one for each dimension.
 * @example torch.nn.functional.conv2d(torch.ones(8, 3, 32, 32), torch.ones(16, 3, 3, 3), { stride: 2, padding: 1 }).shape // [8, 16, 16, 16]
 */
conv2d(input: Tensor, weight: Tensor | functional$conv2d$0Options, bias?: Tensor | null | functional$conv2d$0Options, stride?: number | Storage | readonly number[] | null | functional$conv2d$0Options, padding?: number | readonly number[] | "same" | "valid" | null | functional$conv2d$0Options, dilation?: number | Storage | readonly number[] | null | functional$conv2d$0Options, groups?: number | Tensor | null | functional$conv2d$0Options, options?: functional$conv2d$0Options): Tensor;
/**
 * `conv1d` over `[batch, channels, height, width]`. Each setting is one number, or one for each dimension.
 * @example torch.nn.functional.conv2d(torch.ones(8, 3, 32, 32), torch.ones(16, 3, 3, 3), { stride: 2, padding: 1 }).shape // [8, 16, 16, 16]
 */
conv2d(named: functional$conv2d$0Options): Tensor;

/**
 * `conv1d` over `[batch, channels, depth, height, width]`.
 * @example torch.nn.functional.conv3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)) // [[[[8]]]]
 */
conv3d(input: Tensor, weight: Tensor | functional$conv3d$0Options, bias?: Tensor | null | functional$conv3d$0Options, stride?: number | Storage | readonly number[] | null | functional$conv3d$0Options, padding?: number | readonly number[] | "same" | "valid" | null | functional$conv3d$0Options, dilation?: number | Storage | readonly number[] | null | functional$conv3d$0Options, groups?: number | Tensor | null | functional$conv3d$0Options, options?: functional$conv3d$0Options): Tensor;
/**
 * `conv1d` over `[batch, channels, depth, height, width]`.
 * @example torch.nn.functional.conv3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)) // [[[[8]]]]
 */
conv3d(named: functional$conv3d$0Options): Tensor;

/**
 * The transpose of `conv1d`: each element adds a scaled filter to the output. `weight` is
 * `[channels, outChannels / groups, size]`. `padding` trims both ends, and `outputPadding` lengthens the last.
 * @example torch.nn.functional.convTranspose1d(torch.tensor([[1, 10]]), torch.tensor([[[1, 2]]]), { stride: 2 }) // [[1, 2, 10, 20]]
 */
convTranspose1d(input: Tensor, weight: Tensor | functional$convTranspose1d$0Options, bias?: Tensor | null | functional$convTranspose1d$0Options, stride?: number | Storage | readonly number[] | null | functional$convTranspose1d$0Options, padding?: number | Storage | readonly number[] | null | functional$convTranspose1d$0Options, outputPadding?: number | Storage | readonly number[] | null | functional$convTranspose1d$0Options, groups?: number | Tensor | null | functional$convTranspose1d$0Options, dilation?: number | Storage | readonly number[] | null | functional$convTranspose1d$0Options, options?: functional$convTranspose1d$0Options): Tensor;
/**
 * The transpose of `conv1d`: each element adds a scaled filter to the output. `weight` is
 * `[channels, outChannels / groups, size]`. `padding` trims both ends, and `outputPadding` lengthens the last.
 * @example torch.nn.functional.convTranspose1d(torch.tensor([[1, 10]]), torch.tensor([[[1, 2]]]), { stride: 2 }) // [[1, 2, 10, 20]]
 */
convTranspose1d(named: functional$convTranspose1d$0Options): Tensor;

/**
 * The transpose of `conv2d`, which a stride makes enlarge an image.
 * @example torch.nn.functional.convTranspose2d(torch.ones(4, 8, 8), torch.ones(4, 3, 2, 2), { stride: 2 }).shape // [3, 16, 16]
 */
convTranspose2d(input: Tensor, weight: Tensor | functional$convTranspose2d$0Options, bias?: Tensor | null | functional$convTranspose2d$0Options, stride?: number | Storage | readonly number[] | null | functional$convTranspose2d$0Options, padding?: number | Storage | readonly number[] | null | functional$convTranspose2d$0Options, outputPadding?: number | Storage | readonly number[] | null | functional$convTranspose2d$0Options, groups?: number | Tensor | null | functional$convTranspose2d$0Options, dilation?: number | Storage | readonly number[] | null | functional$convTranspose2d$0Options, options?: functional$convTranspose2d$0Options): Tensor;
/**
 * The transpose of `conv2d`, which a stride makes enlarge an image.
 * @example torch.nn.functional.convTranspose2d(torch.ones(4, 8, 8), torch.ones(4, 3, 2, 2), { stride: 2 }).shape // [3, 16, 16]
 */
convTranspose2d(named: functional$convTranspose2d$0Options): Tensor;

/**
 * The transpose of `conv3d`.
 * @example torch.nn.functional.convTranspose3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)).shape // [1, 3, 3, 3]
 */
convTranspose3d(input: Tensor, weight: Tensor | functional$convTranspose3d$0Options, bias?: Tensor | null | functional$convTranspose3d$0Options, stride?: number | Storage | readonly number[] | null | functional$convTranspose3d$0Options, padding?: number | Storage | readonly number[] | null | functional$convTranspose3d$0Options, outputPadding?: number | Storage | readonly number[] | null | functional$convTranspose3d$0Options, groups?: number | Tensor | null | functional$convTranspose3d$0Options, dilation?: number | Storage | readonly number[] | null | functional$convTranspose3d$0Options, options?: functional$convTranspose3d$0Options): Tensor;
/**
 * The transpose of `conv3d`.
 * @example torch.nn.functional.convTranspose3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)).shape // [1, 3, 3, 3]
 */
convTranspose3d(named: functional$convTranspose3d$0Options): Tensor;

/**
 * Divides by the `p`-norm along `dim`, which is 1 by default, or by `eps` if that is larger.
 * @example torch.nn.functional.normalize(torch.tensor([[3, 4]])) // [[0.6, 0.8]]
 */
normalize(input: Tensor | functional$normalize$0Options, p?: number | Tensor | null | functional$normalize$0Options, dim?: number | Storage | readonly number[] | null | functional$normalize$0Options, eps?: number | Tensor | null | functional$normalize$0Options, options?: functional$normalize$0Options): Tensor;

/**
 * The cosine of the angle between vectors along `dim`. The two broadcast, and a length counts as at least `eps`.
 * @example torch.nn.functional.cosineSimilarity(torch.tensor([[1, 0], [3, 4]]), torch.tensor([2, 0])) // [1, 0.6]
 */
cosineSimilarity(x1: Tensor, x2: Tensor | functional$cosineSimilarity$0Options, dim?: number | Tensor | null | functional$cosineSimilarity$0Options, eps?: number | Tensor | null | functional$cosineSimilarity$0Options, options?: functional$cosineSimilarity$0Options): Tensor;
/**
 * The cosine of the angle between vectors along `dim`. The two broadcast, and a length counts as at least `eps`.
 * @example torch.nn.functional.cosineSimilarity(torch.tensor([[1, 0], [3, 4]]), torch.tensor([2, 0])) // [1, 0.6]
 */
cosineSimilarity(named: functional$cosineSimilarity$0Options): Tensor;

/**
 * Zeroes each element with probability `p`, and divides the others by `1 - p`. Unless `training`, it gives the input.
 * @example torch.nn.functional.dropout(torch.ones(1000)).unique() // [0, 2]
 */
dropout(input: Tensor | functional$dropout$0Options, p?: number | Tensor | null | functional$dropout$0Options, training?: boolean | null | functional$dropout$0Options, inplace?: boolean | null | functional$dropout$0Options, options?: functional$dropout$0Options): Tensor;

/**
 * `dropout` of whole channels of `[samples, channels, ...]`.
 * @example torch.nn.functional.dropout2d(torch.ones(1, 100, 2, 2)).sum([2, 3]).unique() // [0, 8]
 */
dropout2d(input: Tensor | functional$dropout2d$0Options, p?: number | Tensor | null | functional$dropout2d$0Options, training?: boolean | null | functional$dropout2d$0Options, inplace?: boolean | null | functional$dropout2d$0Options, options?: functional$dropout2d$0Options): Tensor;

/**
 * The row of `weight` for each index. The row `paddingIdx` gets no gradient, and `scaleGradByFreq` divides a row's by
 * the number of its uses. With `maxNorm`, longer rows are first shortened in `weight` itself. Gradients are never `sparse`.
 * @example torch.nn.functional.embedding(torch.LongTensor([1, 1, 0]), torch.tensor([[1, 2], [3, 4]])) // [[3, 4], [3, 4], [1, 2]]
 */
embedding(input: Tensor, weight: Tensor | functional$embedding$0Options, paddingIdx?: number | Tensor | null | functional$embedding$0Options, maxNorm?: number | Tensor | null | functional$embedding$0Options, normType?: number | Tensor | null | functional$embedding$0Options, scaleGradByFreq?: boolean | null | functional$embedding$0Options, sparse?: boolean | null | functional$embedding$0Options, options?: functional$embedding$0Options): Tensor;
/**
 * The row of `weight` for each index. The row `paddingIdx` gets no gradient, and `scaleGradByFreq` divides a row's by
 * the number of its uses. With `maxNorm`, longer rows are first shortened in `weight` itself. Gradients are never `sparse`.
 * @example torch.nn.functional.embedding(torch.LongTensor([1, 1, 0]), torch.tensor([[1, 2], [3, 4]])) // [[3, 4], [3, 4], [1, 2]]
 */
embedding(named: functional$embedding$0Options): Tensor;

/**
 * For each label, an int64 vector that is 1 there and 0 elsewhere. By default it is just long enough for the largest.
 * @example torch.nn.functional.oneHot(torch.LongTensor([2, 0])) // [[0, 0, 1], [1, 0, 0]]
 */
oneHot(input: Tensor | functional$oneHot$0Options, numClasses?: number | Tensor | null | functional$oneHot$0Options, options?: functional$oneHot$0Options): Tensor;

/**
 * The same as `torch.sigmoid`.
 * @example torch.nn.functional.sigmoid(torch.tensor([0])) // [0.5]
 */
sigmoid(input: Tensor | functional$sigmoid$0Options, options?: functional$sigmoid$0Options): Tensor;

/**
 * The same as `torch.tanh`.
 * @example torch.nn.functional.tanh(torch.tensor([1])) // [0.7616]
 */
tanh(input: Tensor | functional$tanh$0Options, options?: functional$tanh$0Options): Tensor;

/**
 * The logarithm of the sigmoid, which stays finite far below zero.
 * @example torch.nn.functional.logsigmoid(torch.tensor([0, -1000])) // [-0.6931, -1000]
 */
logsigmoid(input: Tensor | functional$logsigmoid$0Options, options?: functional$logsigmoid$0Options): Tensor;

/**
 * Each element, times the chance that a standard normal number is below it. With `approximate` "tanh", that chance
 * is the estimate that GPT-2 uses.
 * @example torch.nn.functional.gelu(torch.tensor([-1, 1])) // [-0.1587, 0.8413]
 */
gelu(input: Tensor | functional$gelu$0Options, approximate?: "none" | "tanh" | null | functional$gelu$0Options, options?: functional$gelu$0Options): Tensor;

/**
 * `x .* sigmoid(x)`.
 * @example torch.nn.functional.silu(torch.tensor([0, 1])) // [0, 0.7311]
 */
silu(input: Tensor | functional$silu$0Options, inplace?: boolean | null | functional$silu$0Options, options?: functional$silu$0Options): Tensor;

/**
 * `x .* tanh(softplus(x))`.
 * @example torch.nn.functional.mish(torch.tensor([0, 1])) // [0, 0.8651]
 */
mish(input: Tensor | functional$mish$0Options, inplace?: boolean | null | functional$mish$0Options, options?: functional$mish$0Options): Tensor;

/**
 * The first half of a dimension, times the sigmoid of the second.
 * @example torch.nn.functional.glu(torch.tensor([4, 6, 0, 1000])) // [2, 6]
 */
glu(input: Tensor | functional$glu$0Options, dim?: number | Tensor | null | functional$glu$0Options, options?: functional$glu$0Options): Tensor;

/**
 * Resizes the one to three dimensions after `[batch, channels]`, to a `size` or by a `scaleFactor`. The modes are "nearest",
 * "nearest-exact", and "linear", "bilinear" or "trilinear" by the number of dimensions. With `alignCorners` the first and
 * last elements keep their values.
 * @example torch.nn.functional.interpolate(torch.tensor([[[1, 5]]]), { scaleFactor: 2, mode: "linear" }) // [[[1, 2, 4, 5]]]
 */
interpolate(input: Tensor | functional$interpolate$0Options, size?: number | Storage | readonly number[] | null | functional$interpolate$0Options, scaleFactor?: number | readonly number[] | null | functional$interpolate$0Options, mode?: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear" | null | functional$interpolate$0Options, alignCorners?: boolean | null | functional$interpolate$0Options, recomputeScaleFactor?: boolean | null | functional$interpolate$0Options, options?: functional$interpolate$0Options): Tensor;

/**
 * `input @ weight.t() + bias` along the last dimension, for a weight of shape `[outFeatures, inFeatures]`.
 * @example torch.nn.functional.linear(torch.tensor([[1, 2]]), torch.tensor([[3, 4]]), torch.tensor([10])) // [[21]]
 */
linear(input: Tensor, weight: Tensor | functional$linear$0Options, bias?: Tensor | null | functional$linear$0Options, options?: functional$linear$0Options): Tensor;
/**
 * `input @ weight.t() + bias` along the last dimension, for a weight of shape `[outFeatures, inFeatures]`.
 * @example torch.nn.functional.linear(torch.tensor([[1, 2]]), torch.tensor([[3, 4]]), torch.tensor([10])) // [[21]]
 */
linear(named: functional$linear$0Options): Tensor;

/**
 * Normalises over the last dimensions, whose sizes are `normalizedShape`. `weight` and `bias` have that shape.
 * @example torch.nn.functional.layerNorm(torch.tensor([[1, 3], [10, 50]]), [2]) // [[-1, 1], [-1, 1]]
 */
layerNorm(input: Tensor, normalizedShape: number | Storage | readonly number[] | functional$layerNorm$0Options, weight?: Tensor | null | functional$layerNorm$0Options, bias?: Tensor | null | functional$layerNorm$0Options, eps?: number | Tensor | null | functional$layerNorm$0Options, options?: functional$layerNorm$0Options): Tensor;
/**
 * Normalises over the last dimensions, whose sizes are `normalizedShape`. `weight` and `bias` have that shape.
 * @example torch.nn.functional.layerNorm(torch.tensor([[1, 3], [10, 50]]), [2]) // [[-1, 1], [-1, 1]]
 */
layerNorm(named: functional$layerNorm$0Options): Tensor;

/**
 * Divides by the root mean square over the last dimensions. `eps` defaults to the precision of the type computed in.
 * @example torch.nn.functional.rmsNorm(torch.tensor([1, 7]), [2]) // [0.2, 1.4]
 */
rmsNorm(input: Tensor, normalizedShape: number | Storage | readonly number[] | functional$rmsNorm$0Options, weight?: Tensor | null | functional$rmsNorm$0Options, eps?: number | Tensor | null | functional$rmsNorm$0Options, options?: functional$rmsNorm$0Options): Tensor;
/**
 * Divides by the root mean square over the last dimensions. `eps` defaults to the precision of the type computed in.
 * @example torch.nn.functional.rmsNorm(torch.tensor([1, 7]), [2]) // [0.2, 1.4]
 */
rmsNorm(named: functional$rmsNorm$0Options): Tensor;

/**
 * Splits the channels of `[samples, channels, ...]` into groups, and normalises each group of each sample.
 * `weight` and `bias` have an element for each channel.
 * @example torch.nn.functional.groupNorm(torch.tensor([[1, 3, 10, 50]]), 2) // [[-1, 1, -1, 1]]
 */
groupNorm(input: Tensor, numGroups: number | Tensor | functional$groupNorm$0Options, weight?: Tensor | null | functional$groupNorm$0Options, bias?: Tensor | null | functional$groupNorm$0Options, eps?: number | Tensor | null | functional$groupNorm$0Options, options?: functional$groupNorm$0Options): Tensor;
/**
 * Splits the channels of `[samples, channels, ...]` into groups, and normalises each group of each sample.
 * `weight` and `bias` have an element for each channel.
 * @example torch.nn.functional.groupNorm(torch.tensor([[1, 3, 10, 50]]), 2) // [[-1, 1, -1, 1]]
 */
groupNorm(named: functional$groupNorm$0Options): Tensor;

/**
 * Normalises each channel of `[samples, channels, ...]` by the running statistics. In `training` it uses the batch's own,
 * and moves the running ones towards them in place, by the share `momentum`.
 * @example torch.nn.functional.batchNorm(torch.tensor([[1, 10], [3, 50]]), { training: true }) // [[-1, -1], [1, 1]]
 * @example torch.nn.functional.batchNorm(torch.tensor([[7]]), torch.tensor([1]), torch.tensor([4])) // [[3]]
 */
batchNorm(input: Tensor | functional$batchNorm$0Options, runningMean?: Tensor | null | functional$batchNorm$0Options, runningVar?: Tensor | null | functional$batchNorm$0Options, weight?: Tensor | null | functional$batchNorm$0Options, bias?: Tensor | null | functional$batchNorm$0Options, training?: boolean | null | functional$batchNorm$0Options, momentum?: number | Tensor | null | functional$batchNorm$0Options, eps?: number | Tensor | null | functional$batchNorm$0Options, options?: functional$batchNorm$0Options): Tensor;

/**
 * A copy with elements added around its last dimensions. `pad` is `[before, after]` for the last dimension, then
 * for the one before it, and so on. A negative count removes elements.
 * @example torch.nn.functional.pad(torch.tensor([[1, 2, 3]]), [2, 1], "reflect") // [[3, 2, 1, 2, 3, 2]]
 */
pad(input: Tensor, pad: number | Storage | readonly number[] | functional$pad$0Options, mode?: "constant" | "reflect" | "replicate" | "circular" | null | functional$pad$0Options, value?: Operand | null | functional$pad$0Options, options?: functional$pad$0Options): Tensor;
/**
 * A copy with elements added around its last dimensions. `pad` is `[before, after]` for the last dimension, then
 * for the one before it, and so on. A negative count removes elements.
 * @example torch.nn.functional.pad(torch.tensor([[1, 2, 3]]), [2, 1], "reflect") // [[3, 2, 1, 2, 3, 2]]
 */
pad(named: functional$pad$0Options): Tensor;

/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$maxPool1d$0Options, stride?: number | Storage | readonly number[] | null | functional$maxPool1d$0Options, padding?: number | Storage | readonly number[] | null | functional$maxPool1d$0Options, dilation?: number | Storage | readonly number[] | null | functional$maxPool1d$0Options, ceilMode?: boolean | null | functional$maxPool1d$0Options, returnIndices?: null | functional$maxPool1d$0Options, options?: functional$maxPool1d$0Options): Tensor;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(named: functional$maxPool1d$0Options): Tensor;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, ceilMode: boolean | null, returnIndices: true | functional$maxPool1d$1Options, options?: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(named: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, named: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[], named: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, named: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, named: functional$maxPool1d$1Options): ValuesIndices;
/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
maxPool1d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, named: functional$maxPool1d$1Options): ValuesIndices;

/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$maxPool2d$0Options, stride?: number | Storage | readonly number[] | null | functional$maxPool2d$0Options, padding?: number | Storage | readonly number[] | null | functional$maxPool2d$0Options, dilation?: number | Storage | readonly number[] | null | functional$maxPool2d$0Options, ceilMode?: boolean | null | functional$maxPool2d$0Options, returnIndices?: null | functional$maxPool2d$0Options, options?: functional$maxPool2d$0Options): Tensor;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(named: functional$maxPool2d$0Options): Tensor;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, ceilMode: boolean | null, returnIndices: true | functional$maxPool2d$1Options, options?: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(named: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, named: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[], named: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, named: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, named: functional$maxPool2d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
maxPool2d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, named: functional$maxPool2d$1Options): ValuesIndices;

/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$maxPool3d$0Options, stride?: number | Storage | readonly number[] | null | functional$maxPool3d$0Options, padding?: number | Storage | readonly number[] | null | functional$maxPool3d$0Options, dilation?: number | Storage | readonly number[] | null | functional$maxPool3d$0Options, ceilMode?: boolean | null | functional$maxPool3d$0Options, returnIndices?: null | functional$maxPool3d$0Options, options?: functional$maxPool3d$0Options): Tensor;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(named: functional$maxPool3d$0Options): Tensor;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, ceilMode: boolean | null, returnIndices: true | functional$maxPool3d$1Options, options?: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(named: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, named: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[], named: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, named: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, named: functional$maxPool3d$1Options): ValuesIndices;
/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
maxPool3d(input: Tensor, kernelSize: number | Storage | readonly number[], stride: number | Storage | readonly number[] | null, padding: number | Storage | readonly number[] | null, dilation: number | Storage | readonly number[] | null, named: functional$maxPool3d$1Options): ValuesIndices;

/**
 * The mean of each window along the last dimension. `ceilMode` keeps a last window that hangs over the end. The mean of
 * integers is cut toward zero.
 * @example torch.nn.functional.avgPool1d(torch.tensor([[1, 3, 8]]), 2, { ceilMode: true }) // [[2, 8]]
 */
avgPool1d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$avgPool1d$0Options, stride?: number | Storage | readonly number[] | null | functional$avgPool1d$0Options, padding?: number | Storage | readonly number[] | null | functional$avgPool1d$0Options, ceilMode?: boolean | null | functional$avgPool1d$0Options, countIncludePad?: boolean | null | functional$avgPool1d$0Options, options?: functional$avgPool1d$0Options): Tensor;
/**
 * The mean of each window along the last dimension. `ceilMode` keeps a last window that hangs over the end. The mean of
 * integers is cut toward zero.
 * @example torch.nn.functional.avgPool1d(torch.tensor([[1, 3, 8]]), 2, { ceilMode: true }) // [[2, 8]]
 */
avgPool1d(named: functional$avgPool1d$0Options): Tensor;

/**
 * `avgPool1d` over the last two dimensions. `divisorOverride` replaces the number of elements in a window.
 * @example torch.nn.functional.avgPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[2.5]]]
 */
avgPool2d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$avgPool2d$0Options, stride?: number | Storage | readonly number[] | null | functional$avgPool2d$0Options, padding?: number | Storage | readonly number[] | null | functional$avgPool2d$0Options, ceilMode?: boolean | null | functional$avgPool2d$0Options, countIncludePad?: boolean | null | functional$avgPool2d$0Options, divisorOverride?: number | Tensor | null | functional$avgPool2d$0Options, options?: functional$avgPool2d$0Options): Tensor;
/**
 * `avgPool1d` over the last two dimensions. `divisorOverride` replaces the number of elements in a window.
 * @example torch.nn.functional.avgPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[2.5]]]
 */
avgPool2d(named: functional$avgPool2d$0Options): Tensor;

/**
 * `avgPool2d` over the last three dimensions.
 * @example torch.nn.functional.avgPool3d(torch.ones(1, 2, 2, 2), 2, { divisorOverride: 1 }) // [[[[8]]]]
 */
avgPool3d(input: Tensor, kernelSize: number | Storage | readonly number[] | functional$avgPool3d$0Options, stride?: number | Storage | readonly number[] | null | functional$avgPool3d$0Options, padding?: number | Storage | readonly number[] | null | functional$avgPool3d$0Options, ceilMode?: boolean | null | functional$avgPool3d$0Options, countIncludePad?: boolean | null | functional$avgPool3d$0Options, divisorOverride?: number | Tensor | null | functional$avgPool3d$0Options, options?: functional$avgPool3d$0Options): Tensor;
/**
 * `avgPool2d` over the last three dimensions.
 * @example torch.nn.functional.avgPool3d(torch.ones(1, 2, 2, 2), 2, { divisorOverride: 1 }) // [[[[8]]]]
 */
avgPool3d(named: functional$avgPool3d$0Options): Tensor;

/**
 * The means of `outputSize` windows that cover the last dimension evenly. They overlap where it does not divide.
 * @example torch.nn.functional.adaptiveAvgPool1d(torch.tensor([[1, 3, 7]]), 2) // [[2, 5]]
 */
adaptiveAvgPool1d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveAvgPool1d$0Options, options?: functional$adaptiveAvgPool1d$0Options): Tensor;
/**
 * The means of `outputSize` windows that cover the last dimension evenly. They overlap where it does not divide.
 * @example torch.nn.functional.adaptiveAvgPool1d(torch.tensor([[1, 3, 7]]), 2) // [[2, 5]]
 */
adaptiveAvgPool1d(named: functional$adaptiveAvgPool1d$0Options): Tensor;

/**
 * `adaptiveAvgPool1d` over the last two dimensions. A size of null keeps the input's.
 * @example torch.nn.functional.adaptiveAvgPool2d(torch.ones(8, 3, 7, 7), [1, null]).shape // [8, 3, 1, 7]
 */
adaptiveAvgPool2d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveAvgPool2d$0Options, options?: functional$adaptiveAvgPool2d$0Options): Tensor;
/**
 * `adaptiveAvgPool1d` over the last two dimensions. A size of null keeps the input's.
 * @example torch.nn.functional.adaptiveAvgPool2d(torch.ones(8, 3, 7, 7), [1, null]).shape // [8, 3, 1, 7]
 */
adaptiveAvgPool2d(named: functional$adaptiveAvgPool2d$0Options): Tensor;

/**
 * `adaptiveAvgPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveAvgPool3d(torch.ones(1, 3, 4, 5), 1) // [[[[1]]]]
 */
adaptiveAvgPool3d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveAvgPool3d$0Options, options?: functional$adaptiveAvgPool3d$0Options): Tensor;
/**
 * `adaptiveAvgPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveAvgPool3d(torch.ones(1, 3, 4, 5), 1) // [[[[1]]]]
 */
adaptiveAvgPool3d(named: functional$adaptiveAvgPool3d$0Options): Tensor;

/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
adaptiveMaxPool1d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveMaxPool1d$0Options, returnIndices?: null | functional$adaptiveMaxPool1d$0Options, options?: functional$adaptiveMaxPool1d$0Options): Tensor;
/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
adaptiveMaxPool1d(named: functional$adaptiveMaxPool1d$0Options): Tensor;
/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
adaptiveMaxPool1d(input: Tensor, outputSize: number | readonly (number | null)[], returnIndices: true | functional$adaptiveMaxPool1d$1Options, options?: functional$adaptiveMaxPool1d$1Options): ValuesIndices;
/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
adaptiveMaxPool1d(named: functional$adaptiveMaxPool1d$1Options): ValuesIndices;
/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
adaptiveMaxPool1d(input: Tensor, named: functional$adaptiveMaxPool1d$1Options): ValuesIndices;

/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
adaptiveMaxPool2d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveMaxPool2d$0Options, returnIndices?: null | functional$adaptiveMaxPool2d$0Options, options?: functional$adaptiveMaxPool2d$0Options): Tensor;
/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
adaptiveMaxPool2d(named: functional$adaptiveMaxPool2d$0Options): Tensor;
/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
adaptiveMaxPool2d(input: Tensor, outputSize: number | readonly (number | null)[], returnIndices: true | functional$adaptiveMaxPool2d$1Options, options?: functional$adaptiveMaxPool2d$1Options): ValuesIndices;
/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
adaptiveMaxPool2d(named: functional$adaptiveMaxPool2d$1Options): ValuesIndices;
/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
adaptiveMaxPool2d(input: Tensor, named: functional$adaptiveMaxPool2d$1Options): ValuesIndices;

/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
adaptiveMaxPool3d(input: Tensor, outputSize: number | readonly (number | null)[] | functional$adaptiveMaxPool3d$0Options, returnIndices?: null | functional$adaptiveMaxPool3d$0Options, options?: functional$adaptiveMaxPool3d$0Options): Tensor;
/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
adaptiveMaxPool3d(named: functional$adaptiveMaxPool3d$0Options): Tensor;
/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
adaptiveMaxPool3d(input: Tensor, outputSize: number | readonly (number | null)[], returnIndices: true | functional$adaptiveMaxPool3d$1Options, options?: functional$adaptiveMaxPool3d$1Options): ValuesIndices;
/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
adaptiveMaxPool3d(named: functional$adaptiveMaxPool3d$1Options): ValuesIndices;
/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
adaptiveMaxPool3d(input: Tensor, named: functional$adaptiveMaxPool3d$1Options): ValuesIndices;

/**
 * `-(y .* log(x) + (1 - y) .* log(1 - x))`, for probabilities `x` and `y`. Each logarithm is at least -100.
 * @example torch.nn.functional.binaryCrossEntropy(torch.tensor([0.5, 0]), torch.ones(2), { reduction: "none" }) // [0.6931, 100]
 */
binaryCrossEntropy(input: Tensor, target: Tensor | functional$binaryCrossEntropy$0Options, weight?: Tensor | null | functional$binaryCrossEntropy$0Options, sizeAverage?: boolean | null | functional$binaryCrossEntropy$0Options, reduce?: boolean | null | functional$binaryCrossEntropy$0Options, reduction?: "none" | "mean" | "sum" | null | functional$binaryCrossEntropy$0Options, options?: functional$binaryCrossEntropy$0Options): Tensor;
/**
 * `-(y .* log(x) + (1 - y) .* log(1 - x))`, for probabilities `x` and `y`. Each logarithm is at least -100.
 * @example torch.nn.functional.binaryCrossEntropy(torch.tensor([0.5, 0]), torch.ones(2), { reduction: "none" }) // [0.6931, 100]
 */
binaryCrossEntropy(named: functional$binaryCrossEntropy$0Options): Tensor;

/**
 * `binaryCrossEntropy` of the input's sigmoid, without loss of digits. `posWeight` scales the first term.
 * @example torch.nn.functional.binaryCrossEntropyWithLogits(torch.tensor([-1000]), torch.ones(1)) // 1000
 */
binaryCrossEntropyWithLogits(input: Tensor, target: Tensor | functional$binaryCrossEntropyWithLogits$0Options, weight?: Tensor | null | functional$binaryCrossEntropyWithLogits$0Options, sizeAverage?: boolean | null | functional$binaryCrossEntropyWithLogits$0Options, reduce?: boolean | null | functional$binaryCrossEntropyWithLogits$0Options, reduction?: "none" | "mean" | "sum" | null | functional$binaryCrossEntropyWithLogits$0Options, posWeight?: Tensor | null | functional$binaryCrossEntropyWithLogits$0Options, options?: functional$binaryCrossEntropyWithLogits$0Options): Tensor;
/**
 * `binaryCrossEntropy` of the input's sigmoid, without loss of digits. `posWeight` scales the first term.
 * @example torch.nn.functional.binaryCrossEntropyWithLogits(torch.tensor([-1000]), torch.ones(1)) // 1000
 */
binaryCrossEntropyWithLogits(named: functional$binaryCrossEntropyWithLogits$0Options): Tensor;

/**
 * The Kullback-Leibler terms `y .* (log(y) - x)`, for log-probabilities `x`. With `logTarget`, the target holds `log(y)`.
 * The divergence itself is "batchmean": the sum, over the size of the first dimension.
 * @example torch.nn.functional.klDiv(torch.tensor([[0.5, 0.5]]).log(), torch.tensor([[1, 0]]), { reduction: "batchmean" }) // 0.6931
 */
klDiv(input: Tensor, target: Tensor | functional$klDiv$0Options, sizeAverage?: boolean | null | functional$klDiv$0Options, reduce?: boolean | null | functional$klDiv$0Options, reduction?: "none" | "mean" | "sum" | "batchmean" | null | functional$klDiv$0Options, logTarget?: boolean | null | functional$klDiv$0Options, options?: functional$klDiv$0Options): Tensor;
/**
 * The Kullback-Leibler terms `y .* (log(y) - x)`, for log-probabilities `x`. With `logTarget`, the target holds `log(y)`.
 * The divergence itself is "batchmean": the sum, over the size of the first dimension.
 * @example torch.nn.functional.klDiv(torch.tensor([[0.5, 0.5]]).log(), torch.tensor([[1, 0]]), { reduction: "batchmean" }) // 0.6931
 */
klDiv(named: functional$klDiv$0Options): Tensor;

/**
 * Each element, or zero where it is negative.
 * @example torch.nn.functional.relu(torch.tensor([-1, 2])) // [0, 2]
 */
relu(input: Tensor | functional$relu$0Options, inplace?: boolean | null | functional$relu$0Options, options?: functional$relu$0Options): Tensor;

/**
 * Each element, times `negativeSlope` where it is negative.
 * @example torch.nn.functional.leakyRelu(torch.tensor([-1, 2]), 0.1) // [-0.1, 2]
 */
leakyRelu(input: Tensor | functional$leakyRelu$0Options, negativeSlope?: number | Tensor | null | functional$leakyRelu$0Options, inplace?: boolean | null | functional$leakyRelu$0Options, options?: functional$leakyRelu$0Options): Tensor;

/**
 * Each element, or `alpha * (exp(x) - 1)` where it is negative.
 * @example torch.nn.functional.elu(torch.tensor([-1, 2])) // [-0.6321, 2]
 */
elu(input: Tensor | functional$elu$0Options, alpha?: number | Tensor | null | functional$elu$0Options, inplace?: boolean | null | functional$elu$0Options, options?: functional$elu$0Options): Tensor;

/**
 * `log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` is above `threshold`.
 * @example torch.nn.functional.softplus(torch.tensor([0, 100])) // [0.6931, 100]
 */
softplus(input: Tensor | functional$softplus$0Options, beta?: number | Tensor | null | functional$softplus$0Options, threshold?: number | Tensor | null | functional$softplus$0Options, options?: functional$softplus$0Options): Tensor;

/**
 * Each element, kept between `minVal` and `maxVal`.
 * @example torch.nn.functional.hardtanh(torch.tensor([-3, 0.5, 3])) // [-1, 0.5, 1]
 */
hardtanh(input: Tensor | functional$hardtanh$0Options, minVal?: number | Tensor | null | functional$hardtanh$0Options, maxVal?: number | Tensor | null | functional$hardtanh$0Options, inplace?: boolean | null | functional$hardtanh$0Options, options?: functional$hardtanh$0Options): Tensor;

/**
 * Each element, kept between 0 and 6.
 * @example torch.nn.functional.relu6(torch.tensor([-1, 2, 9])) // [0, 2, 6]
 */
relu6(input: Tensor | functional$relu6$0Options, inplace?: boolean | null | functional$relu6$0Options, options?: functional$relu6$0Options): Tensor;

/**
 * The squared error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.mseLoss(torch.tensor([1, 5]), torch.tensor([0, 2])) // 5
 */
mseLoss(input: Tensor, target: Tensor | functional$mseLoss$0Options, sizeAverage?: boolean | null | functional$mseLoss$0Options, reduce?: boolean | null | functional$mseLoss$0Options, reduction?: "none" | "mean" | "sum" | null | functional$mseLoss$0Options, weight?: Tensor | null | functional$mseLoss$0Options, options?: functional$mseLoss$0Options): Tensor;
/**
 * The squared error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.mseLoss(torch.tensor([1, 5]), torch.tensor([0, 2])) // 5
 */
mseLoss(named: functional$mseLoss$0Options): Tensor;

/**
 * The absolute error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.l1Loss(torch.tensor([1, 5]), torch.tensor([0, 2]), { reduction: "none" }) // [1, 3]
 */
l1Loss(input: Tensor, target: Tensor | functional$l1Loss$0Options, sizeAverage?: boolean | null | functional$l1Loss$0Options, reduce?: boolean | null | functional$l1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | functional$l1Loss$0Options, weight?: Tensor | null | functional$l1Loss$0Options, options?: functional$l1Loss$0Options): Tensor;
/**
 * The absolute error. With `weight`, "mean" is the weighted mean.
 * @example torch.nn.functional.l1Loss(torch.tensor([1, 5]), torch.tensor([0, 2]), { reduction: "none" }) // [1, 3]
 */
l1Loss(named: functional$l1Loss$0Options): Tensor;

/**
 * `error ** 2 / (2 * beta)` for an error below `beta`, and from there a line of slope 1.
 * @example torch.nn.functional.smoothL1Loss(torch.tensor([0.5, 3]), torch.zeros(2), { reduction: "none" }) // [0.125, 2.5]
 */
smoothL1Loss(input: Tensor, target: Tensor | functional$smoothL1Loss$0Options, sizeAverage?: boolean | null | functional$smoothL1Loss$0Options, reduce?: boolean | null | functional$smoothL1Loss$0Options, reduction?: "none" | "mean" | "sum" | null | functional$smoothL1Loss$0Options, beta?: number | Tensor | null | functional$smoothL1Loss$0Options, options?: functional$smoothL1Loss$0Options): Tensor;
/**
 * `error ** 2 / (2 * beta)` for an error below `beta`, and from there a line of slope 1.
 * @example torch.nn.functional.smoothL1Loss(torch.tensor([0.5, 3]), torch.zeros(2), { reduction: "none" }) // [0.125, 2.5]
 */
smoothL1Loss(named: functional$smoothL1Loss$0Options): Tensor;

/**
 * `error ** 2 / 2` for an error below `delta`, and from there a line of slope `delta`.
 * @example torch.nn.functional.huberLoss(torch.tensor([1, 5]), torch.zeros(2), "none", 2) // [0.5, 8]
 */
huberLoss(input: Tensor, target: Tensor | functional$huberLoss$0Options, reduction?: "none" | "mean" | "sum" | null | functional$huberLoss$0Options, delta?: number | Tensor | null | functional$huberLoss$0Options, weight?: Tensor | null | functional$huberLoss$0Options, options?: functional$huberLoss$0Options): Tensor;
/**
 * `error ** 2 / 2` for an error below `delta`, and from there a line of slope `delta`.
 * @example torch.nn.functional.huberLoss(torch.tensor([1, 5]), torch.zeros(2), "none", 2) // [0.5, 8]
 */
huberLoss(named: functional$huberLoss$0Options): Tensor;

/**
 * The same as `torch.softmax`. Without `dim`, it takes dimension 0 of a 1-d or 3-d tensor, and otherwise 1.
 * @example torch.nn.functional.softmax(torch.zeros(1, 2), -1) // [[0.5, 0.5]]
 */
softmax(input: Tensor | functional$softmax$0Options, dim?: number | Tensor | null | functional$softmax$0Options, dtype?: DType | null | functional$softmax$0Options, options?: functional$softmax$0Options): Tensor;

/**
 * The same as `torch.logSoftmax`, with the default `dim` of `softmax`.
 * @example torch.nn.functional.logSoftmax(torch.zeros(1, 2), -1) // [[-0.6931, -0.6931]]
 */
logSoftmax(input: Tensor | functional$logSoftmax$0Options, dim?: number | Tensor | null | functional$logSoftmax$0Options, dtype?: DType | null | functional$logSoftmax$0Options, options?: functional$logSoftmax$0Options): Tensor; }
interface functional$scaledDotProductAttention$0Options extends Out { query?: Tensor; key?: Tensor; value?: Tensor; attnMask?: Tensor | null; dropoutP?: number | Tensor | null; isCausal?: boolean | null; scale?: number | Tensor | null; enableGqa?: boolean | null; }
interface functional$nllLoss$0Options extends Out { input?: Tensor; target?: Tensor; weight?: Tensor | null; sizeAverage?: boolean | null; ignoreIndex?: number | Tensor | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
interface functional$crossEntropy$0Options extends Out { input?: Tensor; target?: Tensor; weight?: Tensor | null; sizeAverage?: boolean | null; ignoreIndex?: number | Tensor | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; labelSmoothing?: number | Tensor | null; }
interface functional$conv1d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | readonly number[] | "same" | "valid" | null; dilation?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; }
interface functional$conv2d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | readonly number[] | "same" | "valid" | null; dilation?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; }
interface functional$conv3d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | readonly number[] | "same" | "valid" | null; dilation?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; }
interface functional$convTranspose1d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; outputPadding?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; dilation?: number | Storage | readonly number[] | null; }
interface functional$convTranspose2d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; outputPadding?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; dilation?: number | Storage | readonly number[] | null; }
interface functional$convTranspose3d$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; outputPadding?: number | Storage | readonly number[] | null; groups?: number | Tensor | null; dilation?: number | Storage | readonly number[] | null; }
interface functional$normalize$0Options extends Out { input?: Tensor; p?: number | Tensor | null; dim?: number | Storage | readonly number[] | null; eps?: number | Tensor | null; }
interface functional$cosineSimilarity$0Options extends Out { x1?: Tensor; x2?: Tensor; dim?: number | Tensor | null; eps?: number | Tensor | null; }
interface functional$dropout$0Options extends Out { input?: Tensor; p?: number | Tensor | null; training?: boolean | null; inplace?: boolean | null; }
interface functional$dropout2d$0Options extends Out { input?: Tensor; p?: number | Tensor | null; training?: boolean | null; inplace?: boolean | null; }
interface functional$embedding$0Options extends Out { input?: Tensor; weight?: Tensor; paddingIdx?: number | Tensor | null; maxNorm?: number | Tensor | null; normType?: number | Tensor | null; scaleGradByFreq?: boolean | null; sparse?: boolean | null; }
interface functional$oneHot$0Options extends Out { input?: Tensor; numClasses?: number | Tensor | null; }
interface functional$sigmoid$0Options extends Out { input?: Tensor; }
interface functional$tanh$0Options extends Out { input?: Tensor; }
interface functional$logsigmoid$0Options extends Out { input?: Tensor; }
interface functional$gelu$0Options extends Out { input?: Tensor; approximate?: "none" | "tanh" | null; }
interface functional$silu$0Options extends Out { input?: Tensor; inplace?: boolean | null; }
interface functional$mish$0Options extends Out { input?: Tensor; inplace?: boolean | null; }
interface functional$glu$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; }
interface functional$interpolate$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[] | null; scaleFactor?: number | readonly number[] | null; mode?: "linear" | "nearest" | "nearest-exact" | "bilinear" | "trilinear" | null; alignCorners?: boolean | null; recomputeScaleFactor?: boolean | null; }
interface functional$linear$0Options extends Out { input?: Tensor; weight?: Tensor; bias?: Tensor | null; }
interface functional$layerNorm$0Options extends Out { input?: Tensor; normalizedShape?: number | Storage | readonly number[]; weight?: Tensor | null; bias?: Tensor | null; eps?: number | Tensor | null; }
interface functional$rmsNorm$0Options extends Out { input?: Tensor; normalizedShape?: number | Storage | readonly number[]; weight?: Tensor | null; eps?: number | Tensor | null; }
interface functional$groupNorm$0Options extends Out { input?: Tensor; numGroups?: number | Tensor; weight?: Tensor | null; bias?: Tensor | null; eps?: number | Tensor | null; }
interface functional$batchNorm$0Options extends Out { input?: Tensor; runningMean?: Tensor | null; runningVar?: Tensor | null; weight?: Tensor | null; bias?: Tensor | null; training?: boolean | null; momentum?: number | Tensor | null; eps?: number | Tensor | null; }
interface functional$pad$0Options extends Out { input?: Tensor; pad?: number | Storage | readonly number[]; mode?: "constant" | "reflect" | "replicate" | "circular" | null; value?: Operand | null; }
interface functional$maxPool1d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: null; }
interface functional$maxPool1d$1Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: true; }
interface functional$maxPool2d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: null; }
interface functional$maxPool2d$1Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: true; }
interface functional$maxPool3d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: null; }
interface functional$maxPool3d$1Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; dilation?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; returnIndices?: true; }
interface functional$avgPool1d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; }
interface functional$avgPool2d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; divisorOverride?: number | Tensor | null; }
interface functional$avgPool3d$0Options extends Out { input?: Tensor; kernelSize?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[] | null; padding?: number | Storage | readonly number[] | null; ceilMode?: boolean | null; countIncludePad?: boolean | null; divisorOverride?: number | Tensor | null; }
interface functional$adaptiveAvgPool1d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; }
interface functional$adaptiveAvgPool2d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; }
interface functional$adaptiveAvgPool3d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; }
interface functional$adaptiveMaxPool1d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: null; }
interface functional$adaptiveMaxPool1d$1Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: true; }
interface functional$adaptiveMaxPool2d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: null; }
interface functional$adaptiveMaxPool2d$1Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: true; }
interface functional$adaptiveMaxPool3d$0Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: null; }
interface functional$adaptiveMaxPool3d$1Options extends Out { input?: Tensor; outputSize?: number | readonly (number | null)[]; returnIndices?: true; }
interface functional$binaryCrossEntropy$0Options extends Out { input?: Tensor; target?: Tensor; weight?: Tensor | null; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; }
interface functional$binaryCrossEntropyWithLogits$0Options extends Out { input?: Tensor; target?: Tensor; weight?: Tensor | null; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; posWeight?: Tensor | null; }
interface functional$klDiv$0Options extends Out { input?: Tensor; target?: Tensor; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | "batchmean" | null; logTarget?: boolean | null; }
interface functional$relu$0Options extends Out { input?: Tensor; inplace?: boolean | null; }
interface functional$leakyRelu$0Options extends Out { input?: Tensor; negativeSlope?: number | Tensor | null; inplace?: boolean | null; }
interface functional$elu$0Options extends Out { input?: Tensor; alpha?: number | Tensor | null; inplace?: boolean | null; }
interface functional$softplus$0Options extends Out { input?: Tensor; beta?: number | Tensor | null; threshold?: number | Tensor | null; }
interface functional$hardtanh$0Options extends Out { input?: Tensor; minVal?: number | Tensor | null; maxVal?: number | Tensor | null; inplace?: boolean | null; }
interface functional$relu6$0Options extends Out { input?: Tensor; inplace?: boolean | null; }
interface functional$mseLoss$0Options extends Out { input?: Tensor; target?: Tensor; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; weight?: Tensor | null; }
interface functional$l1Loss$0Options extends Out { input?: Tensor; target?: Tensor; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; weight?: Tensor | null; }
interface functional$smoothL1Loss$0Options extends Out { input?: Tensor; target?: Tensor; sizeAverage?: boolean | null; reduce?: boolean | null; reduction?: "none" | "mean" | "sum" | null; beta?: number | Tensor | null; }
interface functional$huberLoss$0Options extends Out { input?: Tensor; target?: Tensor; reduction?: "none" | "mean" | "sum" | null; delta?: number | Tensor | null; weight?: Tensor | null; }
interface functional$softmax$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; dtype?: DType | null; }
interface functional$logSoftmax$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; dtype?: DType | null; }
interface Utils {

/**
 * Scales the parameters' gradients in place, so that the norm of them all as one vector is at most `maxNorm`. It gives
 * the norm from before. With `errorIfNonfinite`, a norm that is NaN or infinite is an error.
 * @example const w = torch.ones(2); w.grad = torch.tensor([3, 4]); [torch.nn.utils.clipGradNorm_([w], 1), w.grad] // [5, [0.6, 0.8]]
 */
clipGradNorm_(parameters: Tensor | Iterable<Tensor>, maxNorm: number | Tensor | utils$clipGradNorm_$0Options, normType?: number | Tensor | null | utils$clipGradNorm_$0Options, errorIfNonfinite?: boolean | null | utils$clipGradNorm_$0Options, options?: utils$clipGradNorm_$0Options): Tensor;
/**
 * Scales the parameters' gradients in place, so that the norm of them all as one vector is at most `maxNorm`. It gives
 * the norm from before. With `errorIfNonfinite`, a norm that is NaN or infinite is an error.
 * @example const w = torch.ones(2); w.grad = torch.tensor([3, 4]); [torch.nn.utils.clipGradNorm_([w], 1), w.grad] // [5, [0.6, 0.8]]
 */
clipGradNorm_(named: utils$clipGradNorm_$0Options): Tensor;

/**
 * Keeps each element of the parameters' gradients between `-clipValue` and `clipValue`, in place.
 * @example const w = torch.ones(2); w.grad = torch.tensor([-3, 0.5]); torch.nn.utils.clipGradValue_(w, 1); w.grad // [-1, 0.5]
 */
clipGradValue_(parameters: Tensor | Iterable<Tensor>, clipValue: number | Tensor | utils$clipGradValue_$0Options, options?: utils$clipGradValue_$0Options): void;
/**
 * Keeps each element of the parameters' gradients between `-clipValue` and `clipValue`, in place.
 * @example const w = torch.ones(2); w.grad = torch.tensor([-3, 0.5]); torch.nn.utils.clipGradValue_(w, 1); w.grad // [-1, 0.5]
 */
clipGradValue_(named: utils$clipGradValue_$0Options): void; }
interface utils$clipGradNorm_$0Options extends Out { parameters?: Tensor | Iterable<Tensor>; maxNorm?: number | Tensor; normType?: number | Tensor | null; errorIfNonfinite?: boolean | null; }
interface utils$clipGradValue_$0Options extends Out { parameters?: Tensor | Iterable<Tensor>; clipValue?: number | Tensor; }
interface Init {

/**
 * The factor by which to widen the weights before a nonlinearity. `param` is the slope of `"leaky_relu"`.
 * @example torch.nn.init.calculateGain("relu") // 1.4142
 */
calculateGain(nonlinearity: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu" | init$calculateGain$0Options, param?: number | Tensor | null | init$calculateGain$0Options, options?: init$calculateGain$0Options): number;

/**
 * Fills a tensor with one value.
 * @example torch.nn.init.constant_(torch.nn.Linear(1, 2).bias, 3) // [3, 3]
 */
constant_(tensor: Tensor, val: number | Tensor | init$constant_$0Options, options?: init$constant_$0Options): Tensor;
/**
 * Fills a tensor with one value.
 * @example torch.nn.init.constant_(torch.nn.Linear(1, 2).bias, 3) // [3, 3]
 */
constant_(named: init$constant_$0Options): Tensor;

/** Fills a tensor with zeros. */
zeros_(tensor: Tensor | init$zeros_$0Options, options?: init$zeros_$0Options): Tensor;

/** Fills a tensor with ones. */
ones_(tensor: Tensor | init$ones_$0Options, options?: init$ones_$0Options): Tensor;

/**
 * Makes a matrix the identity, as far as its shape allows.
 * @example torch.nn.init.eye_(torch.ones(2, 3)) // [[1, 0, 0], [0, 1, 0]]
 */
eye_(tensor: Tensor | init$eye_$0Options, options?: init$eye_$0Options): Tensor;

/** Draws evenly from `a` to `b`. */
uniform_(tensor: Tensor | init$uniform_$0Options, a?: number | Tensor | null | init$uniform_$0Options, b?: number | Tensor | null | init$uniform_$0Options, generator?: Generator | null | init$uniform_$0Options, options?: init$uniform_$0Options): Tensor;

/** Draws from a normal distribution. */
normal_(tensor: Tensor | init$normal_$0Options, mean?: number | Tensor | null | init$normal_$0Options, std?: number | Tensor | null | init$normal_$0Options, generator?: Generator | null | init$normal_$0Options, options?: init$normal_$0Options): Tensor;

/** Draws from the part of a normal distribution that lies between `a` and `b`. */
truncNormal_(tensor: Tensor | init$truncNormal_$0Options, mean?: number | Tensor | null | init$truncNormal_$0Options, std?: number | Tensor | null | init$truncNormal_$0Options, a?: number | Tensor | null | init$truncNormal_$0Options, b?: number | Tensor | null | init$truncNormal_$0Options, generator?: Generator | null | init$truncNormal_$0Options, options?: init$truncNormal_$0Options): Tensor;

/** Draws evenly, with the spread of Glorot and Bengio: `gain * sqrt(2 / (fanIn + fanOut))`. */
xavierUniform_(tensor: Tensor | init$xavierUniform_$0Options, gain?: number | Tensor | null | init$xavierUniform_$0Options, generator?: Generator | null | init$xavierUniform_$0Options, options?: init$xavierUniform_$0Options): Tensor;

/** Draws from a normal distribution of that spread. */
xavierNormal_(tensor: Tensor | init$xavierNormal_$0Options, gain?: number | Tensor | null | init$xavierNormal_$0Options, generator?: Generator | null | init$xavierNormal_$0Options, options?: init$xavierNormal_$0Options): Tensor;

/** Draws evenly, with the spread of He and others: the nonlinearity's gain over the root of the fan. `a` is a slope. */
kaimingUniform_(tensor: Tensor | init$kaimingUniform_$0Options, a?: number | Tensor | null | init$kaimingUniform_$0Options, mode?: "fan_in" | "fan_out" | null | init$kaimingUniform_$0Options, nonlinearity?: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu" | null | init$kaimingUniform_$0Options, generator?: Generator | null | init$kaimingUniform_$0Options, options?: init$kaimingUniform_$0Options): Tensor;

/** Draws from a normal distribution of that spread. */
kaimingNormal_(tensor: Tensor | init$kaimingNormal_$0Options, a?: number | Tensor | null | init$kaimingNormal_$0Options, mode?: "fan_in" | "fan_out" | null | init$kaimingNormal_$0Options, nonlinearity?: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu" | null | init$kaimingNormal_$0Options, generator?: Generator | null | init$kaimingNormal_$0Options, options?: init$kaimingNormal_$0Options): Tensor;

/**
 * Draws a matrix whose rows or columns, whichever are fewer, are orthonormal. Dimensions after the first count as one.
 * @example const w = torch.nn.init.orthogonal_(torch.zeros(2, 5)); w @ w.t() // [[1, 0], [0, 1]]
 */
orthogonal_(tensor: Tensor | init$orthogonal_$0Options, gain?: number | Tensor | null | init$orthogonal_$0Options, generator?: Generator | null | init$orthogonal_$0Options, options?: init$orthogonal_$0Options): Tensor; }
interface init$calculateGain$0Options extends Out { nonlinearity?: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu"; param?: number | Tensor | null; }
interface init$constant_$0Options extends Out { tensor?: Tensor; val?: number | Tensor; }
interface init$zeros_$0Options extends Out { tensor?: Tensor; }
interface init$ones_$0Options extends Out { tensor?: Tensor; }
interface init$eye_$0Options extends Out { tensor?: Tensor; }
interface init$uniform_$0Options extends Out { tensor?: Tensor; a?: number | Tensor | null; b?: number | Tensor | null; generator?: Generator | null; }
interface init$normal_$0Options extends Out { tensor?: Tensor; mean?: number | Tensor | null; std?: number | Tensor | null; generator?: Generator | null; }
interface init$truncNormal_$0Options extends Out { tensor?: Tensor; mean?: number | Tensor | null; std?: number | Tensor | null; a?: number | Tensor | null; b?: number | Tensor | null; generator?: Generator | null; }
interface init$xavierUniform_$0Options extends Out { tensor?: Tensor; gain?: number | Tensor | null; generator?: Generator | null; }
interface init$xavierNormal_$0Options extends Out { tensor?: Tensor; gain?: number | Tensor | null; generator?: Generator | null; }
interface init$kaimingUniform_$0Options extends Out { tensor?: Tensor; a?: number | Tensor | null; mode?: "fan_in" | "fan_out" | null; nonlinearity?: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu" | null; generator?: Generator | null; }
interface init$kaimingNormal_$0Options extends Out { tensor?: Tensor; a?: number | Tensor | null; mode?: "fan_in" | "fan_out" | null; nonlinearity?: "linear" | "relu" | "sigmoid" | "tanh" | "conv1d" | "conv2d" | "conv3d" | "conv_transpose1d" | "conv_transpose2d" | "conv_transpose3d" | "leaky_relu" | "selu" | null; generator?: Generator | null; }
interface init$orthogonal_$0Options extends Out { tensor?: Tensor; gain?: number | Tensor | null; generator?: Generator | null; }
interface Nn { Parameter: { (data?: Tensor | undefined, requiresGrad?: { requiresGrad?: boolean | undefined; } | boolean | undefined): Tensor;
new (data?: Tensor | undefined, requiresGrad?: { requiresGrad?: boolean | undefined; } | boolean | undefined): Tensor;
prototype: Tensor; };
recordActivations(model: Module, ...inputs: unknown[]): Map<string, Output>;
/**
 * The base class of every layer and network. The modules and parameters in a subclass's fields are its parts, and
 * calling an instance runs its `forward`.
 * @example class Net extends torch.nn.Module { fc = new torch.nn.Linear(4, 2); forward(x) { return this.fc(x) } } new Net()(torch.ones(4)).shape // [2]
 */
Module: ModuleClass;
/**
 * Modules by name, each of which is a property.
 * @example torch.nn.ModuleDict({ head: torch.nn.Linear(4, 2) }).head.outFeatures // 2
 */
ModuleDict: ModuleDictClass;
/** An array of modules, for a `forward` to walk. A plain array in a field gives the same keys. */
ModuleList: ModuleListClass;
/**
 * Passes its input through each module in turn. They are given one by one, as an array, or by name in an object.
 * @example torch.nn.Sequential(torch.nn.Linear(4, 3), torch.nn.Linear(3, 2))[-1].weight.shape // [2, 3]
 */
Sequential: SequentialClass;
/**
 * An array of parameters, named by their positions. A plain tensor that is put in it becomes one.
 * @example Object.keys(torch.nn.ParameterList([torch.ones(2), torch.ones(3)]).stateDict()) // ["0", "1"]
 */
ParameterList: ParameterListClass;
/**
 * `max(x, 0)`.
 * @example torch.nn.ReLU()(torch.tensor([-1, 2])) // [0, 2]
 */
ReLU: ReLUClass;
/** `x`, kept from 0 to 6. */
ReLU6: ReLU6Class;
/** `x` above zero, and `negativeSlope * x` below. */
LeakyReLU: LeakyReLUClass;
/** `x` above zero, and `alpha * (exp(x) - 1)` below. */
ELU: ELUClass;
/** `x`, kept from `minVal` to `maxVal`. */
Hardtanh: HardtanhClass;
/** `log(1 + exp(beta * x)) / beta`. */
Softplus: SoftplusClass;
/** `x` times the normal distribution function of `x`. */
GELU: GELUClass;
/** `x .* sigmoid(x)`. */
SiLU: SiLUClass;
/** `x .* tanh(softplus(x))`. */
Mish: MishClass;
/** `1 / (1 + exp(-x))`. */
Sigmoid: SigmoidClass;
/** The logarithm of the sigmoid. */
LogSigmoid: LogSigmoidClass;
/** The hyperbolic tangent. */
Tanh: TanhClass;
/** One half along a dimension, times the sigmoid of the other. */
GLU: GLUClass;
/**
 * Turns scores along a dimension into shares that add up to 1.
 * @example torch.nn.Softmax(-1)(torch.ones(2)) // [0.5, 0.5]
 */
Softmax: SoftmaxClass;
/** The logarithms of those shares. */
LogSoftmax: LogSoftmaxClass;
/**
 * Attention with several heads, over `[length, batch, width]`, or `[batch, length, width]` if `batchFirst`. It is called
 * as `(query, key, value, keyPaddingMask?, needWeights = true, attnMask?, averageAttnWeights = true, isCausal = false)`,
 * and gives `[output, weights]`. In a bool mask, true bars attention.
 * @example const x = torch.randn(5, 2, 8); torch.nn.MultiheadAttention(8, 2)(x, x, x).map((y) => y.shape) // [[5, 2, 8], [2, 5, 5]]
 */
MultiheadAttention: MultiheadAttentionClass;
/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
Conv1d: Conv1dClass;
/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
Conv2d: Conv2dClass;
/** A convolution of `[batch, channels, depth, height, width]`. */
Conv3d: Conv3dClass;
/** The transpose of `Conv1d`. */
ConvTranspose1d: ConvTranspose1dClass;
/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
ConvTranspose2d: ConvTranspose2dClass;
/** The transpose of `Conv3d`. */
ConvTranspose3d: ConvTranspose3dClass;
/**
 * In training, zeroes each element with probability `p`, and scales the others so that the mean stays.
 * @example torch.nn.Dropout(0.9).eval()(torch.ones(2)) // [1, 1]
 */
Dropout: DropoutClass;
/** The same for whole channels. */
Dropout2d: Dropout2dClass;
/**
 * A table with a trainable row for each index. The row at `paddingIdx` starts as zeros, and gets no gradient.
 * @example torch.nn.Embedding(10, 3)(torch.LongTensor([[1, 9]])).shape // [1, 2, 3]
 */
Embedding: EmbeddingClass;
/**
 * `input @ weight.t() + bias` along the last dimension.
 * @example torch.nn.Linear(4, 2)(torch.ones(5, 4)).shape // [5, 2]
 */
Linear: LinearClass;
/** Gives its input back. It takes any settings, so that it can stand in for another layer. */
Identity: IdentityClass;
/**
 * Joins dimensions into one: by default all but the batch's.
 * @example torch.nn.Flatten()(torch.ones(5, 2, 3)).shape // [5, 6]
 */
Flatten: FlattenClass;
/**
 * Splits one dimension into several.
 * @example torch.nn.Unflatten(1, [2, 3])(torch.ones(5, 6)).shape // [5, 2, 3]
 */
Unflatten: UnflattenClass;
/**
 * The loss of scores against class labels, or against shares of the classes.
 * @example torch.nn.CrossEntropyLoss()(torch.zeros(1, 2), torch.LongTensor([0])) // 0.6931
 */
CrossEntropyLoss: CrossEntropyLossClass;
/** The loss of log probabilities against class labels. */
NLLLoss: NLLLossClass;
/**
 * The squared error.
 * @example torch.nn.MSELoss({ reduction: "sum" })(torch.ones(2), torch.tensor([2, 3])) // 5
 */
MSELoss: MSELossClass;
/** The absolute error. */
L1Loss: L1LossClass;
/** The absolute error, made quadratic within `beta` of zero. */
SmoothL1Loss: SmoothL1LossClass;
/** Half the squared error within `delta` of zero, and linear beyond. */
HuberLoss: HuberLossClass;
/** The cross-entropy of probabilities against targets from 0 to 1. */
BCELoss: BCELossClass;
/** The same for scores, without the rounding of a separate sigmoid. */
BCEWithLogitsLoss: BCEWithLogitsLossClass;
/** The Kullback-Leibler divergence of log probabilities from a target distribution. */
KLDivLoss: KLDivLossClass;
/**
 * Normalises each channel of `[batch, channels]` or `[batch, channels, length]`: by the batch's statistics in training,
 * and otherwise by their running averages. A `momentum` of null weighs all batches alike.
 * @example torch.nn.BatchNorm1d(1)(torch.tensor([[1], [3]])) // [[-1], [1]]
 */
BatchNorm1d: BatchNorm1dClass;
/** The same for `[batch, channels, height, width]`. */
BatchNorm2d: BatchNorm2dClass;
/** The same for `[batch, channels, depth, height, width]`. */
BatchNorm3d: BatchNorm3dClass;
/**
 * Normalises each sample over its last dimensions.
 * @example torch.nn.LayerNorm(2)(torch.tensor([1, 3])) // [-1, 1]
 */
LayerNorm: LayerNormClass;
/** Divides each sample by the root of its mean square over its last dimensions. */
RMSNorm: RMSNormClass;
/** Normalises each sample over groups of its channels. */
GroupNorm: GroupNormClass;
/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
MaxPool1d: MaxPool1dClass;
/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
MaxPool2d: MaxPool2dClass;
/** `MaxPool1d` over the last three dimensions. */
MaxPool3d: MaxPool3dClass;
/** The mean of each window along the last dimension. */
AvgPool1d: AvgPool1dClass;
/** `AvgPool1d` over the last two dimensions. */
AvgPool2d: AvgPool2dClass;
/** `AvgPool1d` over the last three dimensions. */
AvgPool3d: AvgPool3dClass;
/** The largest elements of `outputSize` windows that cover the last dimension. */
AdaptiveMaxPool1d: AdaptiveMaxPool1dClass;
/** `AdaptiveMaxPool1d` over the last two dimensions. */
AdaptiveMaxPool2d: AdaptiveMaxPool2dClass;
/** `AdaptiveMaxPool1d` over the last three dimensions. */
AdaptiveMaxPool3d: AdaptiveMaxPool3dClass;
/** The means of `outputSize` windows that cover the last dimension. */
AdaptiveAvgPool1d: AdaptiveAvgPool1dClass;
/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
AdaptiveAvgPool2d: AdaptiveAvgPool2dClass;
/** `AdaptiveAvgPool1d` over the last three dimensions. */
AdaptiveAvgPool3d: AdaptiveAvgPool3dClass;
/**
 * Self-attention and then two linear maps, each part with a skip connection and a `LayerNorm`. It is called as
 * `(src, srcMask?, srcKeyPaddingMask?, isCausal = false)`.
 * @example torch.nn.TransformerEncoderLayer(8, 2, 16)(torch.randn(5, 2, 8)).shape // [5, 2, 8]
 */
TransformerEncoderLayer: TransformerEncoderLayerClass;
/**
 * Resizes its input with `interpolate`.
 * @example torch.nn.Upsample({ scaleFactor: 2 })(torch.ones(1, 3, 4, 5)).shape // [1, 3, 8, 10]
 */
Upsample: UpsampleClass;
functional: Functional;
utils: Utils;
init: Init; }
interface Torch { /**
 * The index of one position that keeps its dimension.
 * @example torch.zeros(2, 3)[torch.keep(-1)].shape // [1, 3]
 */
keep(position: number | Tensor): Keep;
/**
 * The index `start:stop:step`, for use without the syntax. It is half-open and clamped, and null leaves a
 * part out.
 * @example torch.arange(5).get(torch.slice(1, null, 2)) // [1, 3]
 */
slice(start?: Bound | undefined, stop?: Bound | undefined, step?: Bound | undefined): Slice;
/**
 * A moment in seconds, to give to `toc`.
 * @example torch.toc(torch.tic()) < 1 // true
 */
tic(): number;
/**
 * The seconds since a moment that `tic` gave.
 * @example torch.toc(torch.tic() - 60) >= 60 // true
 */
toc(start: number): number;
/**
 * Sets how many threads this notebook's kernels and matrix products use.
 * @example torch.setNumThreads(1); torch.getNumThreads() // 1
 */
setNumThreads(count: number): void;
/**
 * The class name of the default type.
 * @example torch.getDefaultTensorType() // "torch.DoubleTensor"
 */
getDefaultTensorType(): string;
/**
 * Sets the default type, by a tensor class or its name. If it is an integer type, fractions are still
 * float64.
 * @example torch.setDefaultTensorType("torch.FloatTensor"); torch.ones(1).dtype // "float32"
 */
setDefaultTensorType(type: string | { dtype: DType; }): void;
/**
 * The default element type.
 * @example torch.getDefaultDtype() // "float64"
 */
getDefaultDtype(): DType;
/**
 * Sets the default element type.
 * @example torch.setDefaultDtype(torch.float32); torch.rand(1).dtype // "float32"
 */
setDefaultDtype(dtype: DType): void;
getNumThreads(): number;
detectNonFinite(enabled: boolean): void;
/**
 * Seeds the default generator. A seed gives the same numbers for any number of threads.
 * @example const draw = () => (torch.manualSeed(1), torch.randn(2)); draw().equal(draw()) // true
 */
manualSeed(value: number | bigint): Generator;
/**
 * Seeds the default generator unpredictably, and gives the seed.
 * @example torch.seed() === torch.initialSeed() // true
 */
seed(): number | bigint;
/**
 * The default generator's seed.
 * @example torch.manualSeed(7); torch.initialSeed() // 7
 */
initialSeed(): number | bigint;
/**
 * The default generator's state.
 * @example torch.getRngState().dtype // "uint8"
 */
getRngState(): Tensor;
/**
 * Puts the default generator back in a state.
 * @example const state = torch.getRngState(), x = torch.rand(2); torch.setRngState(state); x.equal(torch.rand(2)) // true
 */
setRngState(state: Tensor): void;
/**
 * Runs a function without recording anything, and gives its result. Leaves may be changed in place inside it.
 * @example const w = torch.ones(1).requiresGrad_(); torch.noGrad(() => w * 2).requiresGrad // false
 */
noGrad<Result>(body: { (): Result;
 }): Result;
/**
 * Runs a function with recording on, even inside `noGrad`.
 * @example const w = torch.ones(1).requiresGrad_(); torch.noGrad(() => torch.enableGrad(() => w * 2)).requiresGrad // true
 */
enableGrad<Result>(body: { (): Result;
 }): Result;
/**
 * Turns recording on or off for this notebook, or until the end of the enclosing `noGrad` or `enableGrad`.
 * @example torch.enableGrad(() => { torch.setGradEnabled(false); return torch.isGradEnabled() }) // false
 */
setGradEnabled(enabled: boolean): void;
/**
 * Whether operations on tracked tensors are being recorded.
 * @example torch.noGrad(torch.isGradEnabled) // false
 */
isGradEnabled(): boolean;
/**
 * Registers a class under a name, and gives it back. A second class under one name is an error.
 * @example class Point {} torch.newMetatable("geo.Point", Point); torch.typename(new Point()) // "geo.Point"
 */
newMetatable<Given>(name: string, Class: Given, options?: { version?: number | undefined; }): Given;
/**
 * The name of a value's nearest registered class, and undefined for a plain value.
 * @example torch.typename(torch.arange(2)) // "torch.LongTensor"
 */
typename(value: unknown): string | undefined;
/**
 * The version of a value's nearest registered class, and undefined for a plain value.
 * @example torch.version(torch.ones(1)) // 1
 */
version(value: unknown): number | undefined;
/**
 * Whether a value is of a class, given by name or itself, or descends from it.
 * @example torch.isTypeOf(torch.arange(2), "torch.Tensor") // true
 */
isTypeOf(value: unknown, type: string | Class): boolean;
/**
 * The class registered under a name, or undefined.
 * @example torch.getConstructorTable("torch.IntTensor") === torch.IntTensor // true
 */
getConstructorTable(name: string): { new (...args: any): any;
prototype: any; } | undefined;
/**
 * The prototype of the class registered under a name, or undefined.
 * @example torch.getMetatable("torch.Timer") === torch.Timer.prototype // true
 */
getMetatable(name: string): any | undefined;
/**
 * Makes a plain object an instance of a registered class, and gives it back.
 * @example torch.class("Tag"); torch.typename(torch.setMetatable({}, "Tag")) // "Tag"
 */
setMetatable<Target>(object: Target, name: string): Target;
/**
 * A function that makes a blank instance of a registered class without running its constructor, or undefined.
 * @example torch.factory("torch.IntTensor")().shape // [0]
 */
factory(name: string): { (): any;
 } | undefined;
class(name: string, parentName?: string | undefined): { (...args: unknown[]): { [key: string]: any; };
new (...args: unknown[]): { [key: string]: any; };
prototype: { [key: string]: any; }; };
/**
 * A number that is stable and unique for an object. Tensors that share a storage get the same one for that
 * storage.
 * @example const x = torch.zeros(2); torch.pointer(x.storage()) === torch.pointer(x[1:].storage()) // true
 */
pointer(object: object): number;
/**
 * Whether two values are the same object. To compare contents, use `equal`.
 * @example const x = torch.zeros(2); [torch.isEqual(x, x), torch.isEqual(x, x.clone())] // [true, false]
 */
isEqual(a: unknown, b: unknown): boolean;
/**
 * An object's side table, which starts empty.
 * @example const x = torch.zeros(2); torch.getEnv(x).unit = "m"; torch.getEnv(x).unit // "m"
 */
getEnv(object: object): { [key: string]: any; };
/**
 * Replaces an object's side table.
 * @example const x = torch.zeros(2); torch.setEnv(x, { unit: "m" }); torch.getEnv(x).unit // "m"
 */
setEnv(object: object, table: object): void;
load(path: `${string}.npy` | `${string}.csv` | `${string}.tsv` | `${string}.txt` | `${string}.png` | `${string}.jpg` | `${string}.jpeg`, options?: { /** One character. A space stands for any run of spaces and tabs. */
separator?: string | undefined;
decimal?: Decimal | undefined;
/** Whether the first row holds the names of the columns. */
header?: boolean | undefined;
/** How many lines to pass over at the top. */
skipRows?: number | undefined;
/** How many lines to pass over at the end, not counting blank ones. */
skipFooter?: number | undefined;
/** How many rows below the header hold units, and are left out. */
unitRows?: number | undefined;
/** Whether a row of only separators is a row of missing values, or is left out. */
keepEmptyRows?: boolean | undefined;
/** Whether a row that starts with # and has the table's shape is data, or is left out. */
keepComments?: boolean | undefined;
/** Whether a row that equals the header is data, or is left out. */
keepRepeatedHeaders?: boolean | undefined;
/** The names of columns that are text, whatever they hold. */
textColumns?: string | readonly string[] | undefined;
/** Whether an integer that float64 cannot hold may be rounded. */
roundIntegers?: boolean | undefined;
/** For a file with no byte-order mark. The default is "utf-8". */
encoding?: string | undefined;
/** More values that stand for a missing one. */
missing?: string | number | readonly (string | number)[] | undefined;
/** Whether the image is turned as its EXIF orientation says. It is, by default. */
applyExifOrientation?: boolean | undefined;
/** For a label mask: gives each pixel's index in the palette, or its stored grey value, and not its colour. */
indices?: boolean | undefined; } | undefined): Tensor;
load(path: `${string}.safetensors` | `${string}.npz` | `${string}.json`): { [key: string]: Tensor; };
load(path: string | URL, options?: { [key: string]: unknown; } | undefined): any;
save(value: unknown, path: string | URL, options?: { [key: string]: unknown; }): void;
readTable(path: string | URL, options?: TableOptions | undefined): { [key: string]: string[] & Tensor; };
deserialize(data: string | Tensor | Storage | Uint8Array): any;
serialize(value: unknown): Uint8Array;
/**
 * Whether a value is a storage.
 * @example torch.isStorage(torch.ones(1).storage()) // true
 */
isStorage(value: unknown): value is Storage;
/**
 * Whether a value is a tensor of exactly the device and element type that a class name gives.
 * @example torch.checkType(torch.ones(1), "torch.FloatTensor") // false
 */
checkType(value: unknown, name: string): boolean;
/**
 * The index of the first CUDA tensor's device, or -1.
 * @example torch.getDevice(torch.ones(1), 5) // -1
 */
getDevice(...values: unknown[]): number;
/**
 * A device's name, as `x.device` gives it. It does not check that the device is there.
 * @example torch.device("cuda") // "cuda:0"
 */
device(name: string, index?: number | undefined): "cpu" | `cuda:${number}`;
isTensor(value: unknown): value is Tensor;
/**
 * Makes a tensor of the default type: zeros of a size, a copy of nested arrays, or a view of a tensor, a
 * storage or `{ cdata }`. Every tensor is an instance of it.
 * @example torch.Tensor(1, 2) // [[0, 0]]
 * @example torch.Tensor(torch.DoubleStorage([1, 2, 3]), 0, [2], [2]) // [1, 3]
 */
Tensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for bool. */
BoolTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for uint8. */
ByteTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for int8. */
CharTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for int16. */
ShortTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for int32. */
IntTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for int64. */
LongTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for float16. */
HalfTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for bfloat16. */
BFloat16Tensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for float32. */
FloatTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `Tensor` for float64. */
DoubleTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/**
 * Makes a storage of the default type: zeros of a size, a copy of a list, or a window `(storage, offset,
 * size)`. `Storage.fromFile(filename, shared?, size?)` maps a file: with `shared`, writes reach it, and a
 * `size` creates or lengthens it.
 * @example torch.Storage([1, 2])[1] // 2
 */
Storage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for bool. */
BoolStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for uint8. */
ByteStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for int8. */
CharStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for int16. */
ShortStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for int32. */
IntStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for int64. */
LongStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for float16. */
HalfStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for bfloat16. */
BFloat16Storage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for float32. */
FloatStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/** `Storage` for float64. */
DoubleStorage: { (size?: number | undefined): Storage;
(values: Iterable<number | bigint | boolean>): Storage;
(whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
new (size?: number | undefined): Storage;
new (values: Iterable<number | bigint | boolean>): Storage;
new (whole: Storage, offset?: number | undefined, size?: number | undefined): Storage;
new (filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
new (filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage;
prototype: Storage;
fromFile(filename: string, shared?: boolean | undefined, size?: number | undefined): Storage;
fromFile(filename: string, options: { shared?: boolean | undefined;
size?: number | undefined; }): Storage; };
/**
 * Makes a stream of random numbers of its own, to pass as `{ generator }`.
 * @example torch.Generator().manualSeed(5).initialSeed() // 5
 */
Generator: { (): Generator;
new (): Generator;
prototype: Generator; };
/**
 * Makes a stopwatch, and starts it.
 * @example torch.Timer().time().real < 1 // true
 */
Timer: { (): Timer;
new (): Timer;
prototype: Timer; };
half: "float16";
float: "float32";
double: "float64";
short: "int16";
int: "int32";
long: "int64";
cfloat: "complex64";
cdouble: "complex128";
bool: "bool";
uint8: "uint8";
int8: "int8";
int16: "int16";
int32: "int32";
int64: "int64";
uint16: "uint16";
uint32: "uint32";
uint64: "uint64";
float16: "float16";
bfloat16: "bfloat16";
float32: "float32";
float64: "float64";
float8_e4m3fn: "float8_e4m3fn";
float8_e5m2: "float8_e5m2";
complex64: "complex64";
complex128: "complex128";
/** Optimisers. */
optim: { /**
 * Gradient descent: `SGD(params, lr = 0.001, momentum = 0, dampening = 0, weightDecay = 0, nesterov = false, maximize = false)`.
 * For every optimiser, `params` is any iterable of tensors, or of groups `{ params, ...settings }`, and `new` is optional.
 * @example const w = torch.ones(1).requiresGrad_(); const sgd = new torch.optim.SGD([w], { lr: 0.1, momentum: 0.5 }); w.backward(); sgd.step(); sgd.step(); w // [0.75]
 */
SGD: { (params: Params, lr?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, momentum?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, dampening?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, weightDecay?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, nesterov?: { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | boolean | null | undefined, maximize?: { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | boolean | null | undefined): SGD;
new (params: Params, lr?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, momentum?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, dampening?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, weightDecay?: number | { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | null | undefined, nesterov?: { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | boolean | null | undefined, maximize?: { momentum?: number | undefined;
lr?: number | undefined;
dampening?: number | undefined;
weightDecay?: number | undefined;
nesterov?: boolean | undefined;
maximize?: boolean | undefined; } | boolean | null | undefined): SGD;
prototype: SGD; };
/**
 * Steps scaled by running moments of the gradient: `Adam(params, lr = 0.001, betas = [0.9, 0.999], eps = 1e-8, weightDecay = 0,
 * amsgrad = false, maximize = false, decoupledWeightDecay = false)`.
 * @example const w = torch.ones(1).requiresGrad_(); (w * 500).backward(); torch.optim.Adam([w], 0.1).step(); w // [0.9]
 */
Adam: { (params: Params, lr?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, betas?: readonly number[] | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, eps?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, weightDecay?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, amsgrad?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | boolean | null | undefined, maximize?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | boolean | null | undefined): Adam;
new (params: Params, lr?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, betas?: readonly number[] | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, eps?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, weightDecay?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | null | undefined, amsgrad?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | boolean | null | undefined, maximize?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined;
decoupledWeightDecay?: boolean | undefined; } | boolean | null | undefined): Adam;
prototype: Adam; };
/**
 * `Adam` whose `weightDecay`, 0.01 by default, shrinks the parameters directly and stays out of the moments.
 * @example const w = torch.ones(1).requiresGrad_(); w.backward(); torch.optim.AdamW([w], { lr: 0.1, weightDecay: 2 }).step(); w // [0.7]
 */
AdamW: { (params: Params, lr?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, betas?: readonly number[] | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, eps?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, weightDecay?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, amsgrad?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | boolean | null | undefined, maximize?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | boolean | null | undefined): AdamW;
new (params: Params, lr?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, betas?: readonly number[] | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, eps?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, weightDecay?: number | { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | null | undefined, amsgrad?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | boolean | null | undefined, maximize?: { eps?: number | undefined;
lr?: number | undefined;
weightDecay?: number | undefined;
maximize?: boolean | undefined;
betas?: readonly number[] | undefined;
amsgrad?: boolean | undefined; } | boolean | null | undefined): AdamW;
prototype: AdamW; };
/**
 * The base of the others, and of your own: call `super(params, defaults)`, and define `step`.
 * @example torch.optim.Adam([torch.ones(1)]) instanceof torch.optim.Optimizer // true
 */
Optimizer: { (params: Params, defaults?: { [key: string]: unknown; } | undefined): Optimizer;
new (params: Params, defaults?: { [key: string]: unknown; } | undefined): Optimizer;
prototype: Optimizer; };
/** Schedules, which change an optimiser's learning rates as training goes on. */
lrScheduler: { /**
 * Multiplies the rate by `gamma` every `stepSize` epochs: `StepLR(optimizer, stepSize, gamma = 0.1)`. Every schedule takes
 * `lastEpoch = -1` last, and `new` is optional.
 * @example const schedule = torch.optim.lrScheduler.StepLR(torch.optim.SGD([torch.ones(1)], 1), 2); schedule.step(); schedule.step(); schedule.getLastLr() // [0.1]
 */
StepLR: { (optimizer: Optimizer, stepSize: number | { lastEpoch?: number | undefined;
stepSize?: number | undefined;
gamma?: number | undefined; }, gamma?: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, stepSize: number | { lastEpoch?: number | undefined;
stepSize?: number | undefined;
gamma?: number | undefined; }, gamma?: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; };
/** Multiplies the rate by `gamma` at each of some epochs: `MultiStepLR(optimizer, milestones, gamma = 0.1)`. */
MultiStepLR: { (optimizer: Optimizer, milestones: readonly number[] | { lastEpoch?: number | undefined;
gamma?: number | undefined;
milestones?: readonly number[] | undefined; }, gamma?: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, milestones: readonly number[] | { lastEpoch?: number | undefined;
gamma?: number | undefined;
milestones?: readonly number[] | undefined; }, gamma?: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; };
/** Multiplies the rate by `gamma` in every epoch: `ExponentialLR(optimizer, gamma)`. */
ExponentialLR: { (optimizer: Optimizer, gamma: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; }, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, gamma: number | { lastEpoch?: number | undefined;
gamma?: number | undefined; }, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; };
/** Lowers the rate to `etaMin` along half a cosine of `tMax` epochs, and then raises it again: `CosineAnnealingLR(optimizer, tMax, etaMin = 0)`. */
CosineAnnealingLR: { (optimizer: Optimizer, tMax: number | { lastEpoch?: number | undefined;
tMax?: number | undefined;
etaMin?: number | undefined; }, etaMin?: number | { lastEpoch?: number | undefined;
etaMin?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, tMax: number | { lastEpoch?: number | undefined;
tMax?: number | undefined;
etaMin?: number | undefined; }, etaMin?: number | { lastEpoch?: number | undefined;
etaMin?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; };
/**
 * Sets the rate to its first value times a function of the epoch: `LambdaLR(optimizer, lrLambda)`. An array gives each group its own.
 * @example torch.optim.lrScheduler.LambdaLR(torch.optim.SGD([torch.ones(1)], 2), (epoch) => (epoch + 1) / 10).getLastLr() // [0.2]
 */
LambdaLR: { (optimizer: Optimizer, lrLambda: Factor | readonly Factor[] | { lastEpoch?: number | undefined;
lrLambda?: Factor | readonly Factor[] | undefined; }, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, lrLambda: Factor | readonly Factor[] | { lastEpoch?: number | undefined;
lrLambda?: Factor | readonly Factor[] | undefined; }, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; };
/** Scales the rate by a factor that moves in a line, as for a warm-up: `LinearLR(optimizer, startFactor = 1 / 3, endFactor = 1, totalIters = 5)`. */
LinearLR: { (optimizer: Optimizer, startFactor?: number | { lastEpoch?: number | undefined;
startFactor?: number | undefined;
endFactor?: number | undefined;
totalIters?: number | undefined; } | undefined, endFactor?: number | { lastEpoch?: number | undefined;
endFactor?: number | undefined;
totalIters?: number | undefined; } | undefined, totalIters?: number | { lastEpoch?: number | undefined;
totalIters?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
new (optimizer: Optimizer, startFactor?: number | { lastEpoch?: number | undefined;
startFactor?: number | undefined;
endFactor?: number | undefined;
totalIters?: number | undefined; } | undefined, endFactor?: number | { lastEpoch?: number | undefined;
endFactor?: number | undefined;
totalIters?: number | undefined; } | undefined, totalIters?: number | { lastEpoch?: number | undefined;
totalIters?: number | undefined; } | undefined, lastEpoch?: number | { lastEpoch?: number | undefined; } | undefined): Scheduler;
prototype: Scheduler; }; }; };
/** GPUs. */
cuda: { /** `torch.BoolTensor` on a GPU. */
BoolTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.ByteTensor` on a GPU. */
ByteTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.CharTensor` on a GPU. */
CharTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.ShortTensor` on a GPU. */
ShortTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.IntTensor` on a GPU. */
IntTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.LongTensor` on a GPU. */
LongTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.HalfTensor` on a GPU. */
HalfTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.BFloat16Tensor` on a GPU. */
BFloat16Tensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.FloatTensor` on a GPU. */
FloatTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/** `torch.DoubleTensor` on a GPU. */
DoubleTensor: { (...args: number[]): Tensor;
(data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
(sizes: Storage, strides: Storage): Tensor;
(storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
new (...args: number[]): Tensor;
new (data: Tensor | Storage | Iterable<TensorData> | { cdata: ViewMetadata; }): Tensor;
new (sizes: Storage, strides: Storage): Tensor;
new (storage: Storage, offset: number, shape?: Size | undefined, strides?: Size | undefined): Tensor;
prototype: Tensor;
dtype: DType;
isCuda: boolean; };
/**
 * Whether there is a GPU, with the libraries that it needs. If not, `x.cuda()` says what is missing.
 * @example const device = torch.cuda.isAvailable() ? "cuda" : "cpu"; torch.ones(2, { device }).sum() // 2
 */
isAvailable(): boolean;
/**
 * The number of GPUs.
 * @example torch.cuda.deviceCount() > 0 == torch.cuda.isAvailable() // true
 */
deviceCount(): number;
/** Waits until a GPU has done the work that it was given. Reading a value waits by itself, so this is for timing. */
synchronize(device?: string | number | undefined): void;
/** A GPU's name, such as "NVIDIA H100 80GB HBM3". */
getDeviceName(device?: string | number | undefined): string;
/** A GPU's `name`, its compute capability as `major` and `minor`, its `totalMemory` in bytes, and its `memoryBandwidth` in bytes a second. */
getDeviceProperties(device?: string | number | undefined): DeviceProperties;
/** The bytes that tensors hold on a GPU, those of other notebooks too. This notebook's garbage is collected first. */
memoryAllocated(device?: string | number | undefined): number;
/** Lets other programs have the GPU memory that no tensor holds. A notebook does so by itself when it falls idle. */
emptyCache(): void;
/** `torch.manualSeed`, since one generator serves every device. It needs no GPU. */
manualSeed(value: number | bigint): void;
/** The same as `torch.cuda.manualSeed`. */
manualSeedAll(value: number | bigint): void; };

/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm(input: Tensor, mat1: Tensor, mat2: Tensor | addmm$0Options, beta?: Operand | null | addmm$0Options, alpha?: Operand | null | addmm$0Options, options?: addmm$0Options): Tensor;
/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm(named: addmm$0Options): Tensor;
/**
 * `beta * input + alpha * (mat1 @ mat2)`, for two matrices. With a `beta` of 0, a NaN in `input` is ignored.
 * @example torch.addmm(torch.ones(1, 1), torch.tensor([[1, 2]]), torch.tensor([[3], [4]]), { alpha: 2 }) // [[23]]
 */
addmm(input: Tensor, named: addmm$0Options): Tensor;

/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv(input: Tensor, mat: Tensor, vec: Tensor | addmv$0Options, beta?: Operand | null | addmv$0Options, alpha?: Operand | null | addmv$0Options, options?: addmv$0Options): Tensor;
/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv(named: addmv$0Options): Tensor;
/**
 * `beta * input + alpha * (mat @ vec)`, for a matrix and a vector.
 * @example torch.addmv(torch.ones(2), torch.eye(2), torch.tensor([3, 4]), { beta: 10 }) // [13, 14]
 */
addmv(input: Tensor, named: addmv$0Options): Tensor;

/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr(input: Tensor, vec1: Tensor, vec2: Tensor | addr$0Options, beta?: Operand | null | addr$0Options, alpha?: Operand | null | addr$0Options, options?: addr$0Options): Tensor;
/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr(named: addr$0Options): Tensor;
/**
 * `beta * input + alpha * outer(vec1, vec2)`.
 * @example torch.addr(torch.eye(2), torch.tensor([1, 2]), torch.tensor([3, 4])) // [[4, 4], [6, 9]]
 */
addr(input: Tensor, named: addr$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm(input: Tensor, batch1: Tensor, batch2: Tensor | baddbmm$0Options, beta?: Operand | null | baddbmm$0Options, alpha?: Operand | null | baddbmm$0Options, options?: baddbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm(named: baddbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2)`, which has a matrix for each pair.
 * @example torch.baddbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[4]], [[4]]]
 */
baddbmm(input: Tensor, named: baddbmm$0Options): Tensor;

/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm(input: Tensor, batch1: Tensor, batch2: Tensor | addbmm$0Options, beta?: Operand | null | addbmm$0Options, alpha?: Operand | null | addbmm$0Options, options?: addbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm(named: addbmm$0Options): Tensor;
/**
 * `beta * input + alpha * bmm(batch1, batch2).sum(0)`, which is one matrix.
 * @example torch.addbmm(torch.ones(1), torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[7]]
 */
addbmm(input: Tensor, named: addbmm$0Options): Tensor;

/**
 * Solves `A @ X = input`, where `input2` is the Cholesky factor of `A`.
 * @example torch.choleskySolve(torch.tensor([[8], [22]]), torch.tensor([[2, 0], [1, 3]])) // [[1], [2]]
 */
choleskySolve(input: Tensor, input2: Tensor | choleskySolve$0Options, upper?: boolean | null | choleskySolve$0Options, options?: choleskySolve$0Options): Tensor;
/**
 * Solves `A @ X = input`, where `input2` is the Cholesky factor of `A`.
 * @example torch.choleskySolve(torch.tensor([[8], [22]]), torch.tensor([[2, 0], [1, 3]])) // [[1], [2]]
 */
choleskySolve(named: choleskySolve$0Options): Tensor;

/**
 * The inverse of the matrix whose Cholesky factor is `input`.
 * @example torch.choleskyInverse(torch.tensor([[1, 0], [1, 1]])) // [[2, -1], [-1, 1]]
 */
choleskyInverse(input: Tensor | choleskyInverse$0Options, upper?: boolean | null | choleskyInverse$0Options, options?: choleskyInverse$0Options): Tensor;

/**
 * `[factor, pivots]`: Torch7's pivoted Cholesky decomposition of a positive semidefinite matrix, for which
 * `factor.t() @ factor` is `input[pivots][:, pivots]`. With `"L"`, the lower triangle is read and returned.
 * @example torch.pstrf(torch.tensor([[1, 2], [2, 4]])).factor // [[2, 1], [0, 0]]
 * @example torch.pstrf(torch.tensor([[1, 2], [2, 4]])).pivots // [1, 0]
 */
pstrf(input: Tensor | pstrf$0Options, uplo?: "U" | "L" | null | pstrf$0Options, options?: pstrf$0Options): FactorPivots;

/**
 * Sums of products in Einstein's notation: a letter names each dimension, and those missing after `->` are summed.
 * `...` stands for any further dimensions. Without `->`, the letters that appear once remain, in alphabetical order.
 * Instead of an equation, a list of numbers may follow each operand, and a last one may name the result.
 * @example torch.einsum("ij,j->i", torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 * @example torch.einsum("ii", torch.tensor([[1, 2], [3, 4]])) // 5
 * @example torch.einsum(torch.tensor([[1, 2]]), [0, 1], [1, 0]) // [[1], [2]]
 */
einsum(equation: string, ...operands: (Tensor | readonly Tensor[] | einsum$0Options)[]): Tensor;
/**
 * Sums of products in Einstein's notation: a letter names each dimension, and those missing after `->` are summed.
 * `...` stands for any further dimensions. Without `->`, the letters that appear once remain, in alphabetical order.
 * Instead of an equation, a list of numbers may follow each operand, and a last one may name the result.
 * @example torch.einsum("ij,j->i", torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 * @example torch.einsum("ii", torch.tensor([[1, 2], [3, 4]])) // 5
 * @example torch.einsum(torch.tensor([[1, 2]]), [0, 1], [1, 0]) // [[1], [2]]
 */
einsum(named: einsum$0Options): Tensor;
/**
 * Sums of products in Einstein's notation: a letter names each dimension, and those missing after `->` are summed.
 * `...` stands for any further dimensions. Without `->`, the letters that appear once remain, in alphabetical order.
 * Instead of an equation, a list of numbers may follow each operand, and a last one may name the result.
 * @example torch.einsum("ij,j->i", torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 * @example torch.einsum("ii", torch.tensor([[1, 2], [3, 4]])) // 5
 * @example torch.einsum(torch.tensor([[1, 2]]), [0, 1], [1, 0]) // [[1], [2]]
 */
einsum(...operands: (Tensor | Sublist | readonly (Tensor | Sublist)[] | einsum$1Options)[]): Tensor;

/**
 * Sums the products of `a` and `b` over pairs of dimensions: the last `dims` of `a` with the first of `b`, or those in
 * two lists.
 * @example torch.tensordot(torch.tensor([[1, 2], [3, 4]]), torch.eye(2)) // 5
 * @example torch.tensordot(torch.ones(2, 3), torch.ones(2, 4), [[0], [0]]).shape // [3, 4]
 */
tensordot(a: Tensor, b: Tensor | tensordot$0Options, dims?: Tensor | Pairing | null | tensordot$0Options, options?: tensordot$0Options): Tensor;
/**
 * Sums the products of `a` and `b` over pairs of dimensions: the last `dims` of `a` with the first of `b`, or those in
 * two lists.
 * @example torch.tensordot(torch.tensor([[1, 2], [3, 4]]), torch.eye(2)) // 5
 * @example torch.tensordot(torch.ones(2, 3), torch.ones(2, 4), [[0], [0]]).shape // [3, 4]
 */
tensordot(named: tensordot$0Options): Tensor;

/**
 * The 2-d convolution of an image with a kernel, of `p` images with `p` kernels in pairs, or of `p` images with
 * `[q, p]` kernels, which gives `q` sums. The mode `"V"` keeps the positions where the kernel fits inside the image,
 * and `"F"` all where they overlap.
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[12, 23]]
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]]), "F") // [[1, 12, 23, 30]]
 */
conv2(input: Tensor, kernel: Tensor | conv2$0Options, mode?: "V" | "F" | null | conv2$0Options, options?: conv2$0Options): Tensor;
/**
 * The 2-d convolution of an image with a kernel, of `p` images with `p` kernels in pairs, or of `p` images with
 * `[q, p]` kernels, which gives `q` sums. The mode `"V"` keeps the positions where the kernel fits inside the image,
 * and `"F"` all where they overlap.
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[12, 23]]
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]]), "F") // [[1, 12, 23, 30]]
 */
conv2(named: conv2$0Options): Tensor;

/**
 * The 2-d cross-correlation, which is `conv2` without flipping the kernel.
 * @example torch.xcorr2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[21, 32]]
 */
xcorr2(input: Tensor, kernel: Tensor | xcorr2$0Options, mode?: "V" | "F" | null | xcorr2$0Options, options?: xcorr2$0Options): Tensor;
/**
 * The 2-d cross-correlation, which is `conv2` without flipping the kernel.
 * @example torch.xcorr2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[21, 32]]
 */
xcorr2(named: xcorr2$0Options): Tensor;

/**
 * The 3-d convolution, which is `conv2` with volumes for images.
 * @example torch.conv3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[12]], [[23]]]
 */
conv3(input: Tensor, kernel: Tensor | conv3$0Options, mode?: "V" | "F" | null | conv3$0Options, options?: conv3$0Options): Tensor;
/**
 * The 3-d convolution, which is `conv2` with volumes for images.
 * @example torch.conv3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[12]], [[23]]]
 */
conv3(named: conv3$0Options): Tensor;

/**
 * The 3-d cross-correlation, which is `conv3` without flipping the kernel.
 * @example torch.xcorr3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[21]], [[32]]]
 */
xcorr3(input: Tensor, kernel: Tensor | xcorr3$0Options, mode?: "V" | "F" | null | xcorr3$0Options, options?: xcorr3$0Options): Tensor;
/**
 * The 3-d cross-correlation, which is `conv3` without flipping the kernel.
 * @example torch.xcorr3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[21]], [[32]]]
 */
xcorr3(named: xcorr3$0Options): Tensor;

/**
 * The norm of order `p` of all the elements, or along some dimensions; Euclidean by default. `"nuc"` is the sum of a
 * matrix's singular values.
 * @example torch.tensor([[1, -2], [2, 4]]).norm() // 5
 * @example torch.tensor([[1, -2], [2, 4]]).norm(1, 0) // [3, 6]
 */
norm(input: Tensor | norm$0Options, p?: Tensor | Order | null | norm$0Options, dim?: number | Storage | readonly number[] | null | norm$0Options, keepdim?: boolean | null | norm$0Options, dtype?: DType | null | norm$0Options, options?: norm$0Options): Tensor;

/**
 * The norm of order `p` of `input - other`.
 * @example torch.dist(torch.tensor([1, 1]), torch.tensor([4, 5])) // 5
 */
dist(input: Tensor, other: Tensor | dist$0Options, p?: number | Tensor | null | dist$0Options, options?: dist$0Options): Tensor;
/**
 * The norm of order `p` of `input - other`.
 * @example torch.dist(torch.tensor([1, 1]), torch.tensor([4, 5])) // 5
 */
dist(named: dist$0Options): Tensor;

/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(input: Tensor, p: number | Tensor, dim: number | Tensor, maxnorm: number | Tensor | renorm$0Options, options?: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(named: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(input: Tensor, named: renorm$0Options): Tensor;
/**
 * Scales down each slice along `dim` whose norm of order `p` is above `maxnorm`, so that it has that norm.
 * @example torch.tensor([[3, 4], [0.3, 0.4]]).renorm(2, 0, 1) // [[0.6, 0.8], [0.3, 0.4]]
 */
renorm(input: Tensor, p: number | Tensor, named: renorm$0Options): Tensor;

/**
 * The distance of order `p` from each row of `x1` to each row of `x2`. As in PyTorch, Euclidean distances among more
 * than 25 rows come from a matrix product, which is less exact; `"donot_use_mm_for_euclid_dist"` prevents that.
 * @example torch.cdist(torch.tensor([[0, 0], [3, 0]]), torch.tensor([[3, 4]])) // [[5], [4]]
 */
cdist(x1: Tensor, x2: Tensor | cdist$0Options, p?: number | Tensor | null | cdist$0Options, computeMode?: "use_mm_for_euclid_dist_if_necessary" | "use_mm_for_euclid_dist" | "donot_use_mm_for_euclid_dist" | null | cdist$0Options, options?: cdist$0Options): Tensor;
/**
 * The distance of order `p` from each row of `x1` to each row of `x2`. As in PyTorch, Euclidean distances among more
 * than 25 rows come from a matrix product, which is less exact; `"donot_use_mm_for_euclid_dist"` prevents that.
 * @example torch.cdist(torch.tensor([[0, 0], [3, 0]]), torch.tensor([[3, 4]])) // [[5], [4]]
 */
cdist(named: cdist$0Options): Tensor;

/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
matmul(input: Tensor, other: Tensor | matmul$0Options, options?: matmul$0Options): Tensor;
/**
 * The matrix product of the last two dimensions, broadcast over the others. A 1-d operand is a vector.
 * @example torch.matmul(torch.tensor([[[1, 2]], [[3, 4]]]), torch.tensor([1, 10])) // [[21], [43]]
 */
matmul(named: matmul$0Options): Tensor;

/**
 * The product of two matrices.
 * @example torch.mm(torch.tensor([[1, 2]]), torch.tensor([[3], [4]])) // [[11]]
 */
mm(input: Tensor, mat2: Tensor | mm$0Options, options?: mm$0Options): Tensor;
/**
 * The product of two matrices.
 * @example torch.mm(torch.tensor([[1, 2]]), torch.tensor([[3], [4]])) // [[11]]
 */
mm(named: mm$0Options): Tensor;

/**
 * The product of a matrix and a vector.
 * @example torch.mv(torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 */
mv(input: Tensor, vec: Tensor | mv$0Options, options?: mv$0Options): Tensor;
/**
 * The product of a matrix and a vector.
 * @example torch.mv(torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 10])) // [21, 43]
 */
mv(named: mv$0Options): Tensor;

/**
 * The product of each pair of matrices from two 3-d tensors. Unlike `matmul`, it does not broadcast.
 * @example torch.bmm(torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[3]], [[3]]]
 */
bmm(input: Tensor, mat2: Tensor | bmm$0Options, options?: bmm$0Options): Tensor;
/**
 * The product of each pair of matrices from two 3-d tensors. Unlike `matmul`, it does not broadcast.
 * @example torch.bmm(torch.ones(2, 1, 3), torch.ones(2, 3, 1)) // [[[3]], [[3]]]
 */
bmm(named: bmm$0Options): Tensor;

/**
 * The sum of the products of two vectors' elements.
 * @example torch.dot(torch.tensor([1, 2]), torch.tensor([3, 4])) // 11
 */
dot(input: Tensor, tensor: Tensor | dot$0Options, options?: dot$0Options): Tensor;
/**
 * The sum of the products of two vectors' elements.
 * @example torch.dot(torch.tensor([1, 2]), torch.tensor([3, 4])) // 11
 */
dot(named: dot$0Options): Tensor;

/**
 * The matrix of each element of one vector times each element of another.
 * @example torch.outer(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
outer(input: Tensor, vec2: Tensor | outer$0Options, options?: outer$0Options): Tensor;
/**
 * The matrix of each element of one vector times each element of another.
 * @example torch.outer(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
outer(named: outer$0Options): Tensor;

/**
 * The sum of a matrix's diagonal. Integers give int64.
 * @example torch.tensor([[1, 2], [3, 4]]).trace() // 5
 */
trace(input: Tensor | trace$0Options, options?: trace$0Options): Tensor;

/**
 * `[a, tau]`: the QR decomposition with R in the upper triangle of `a`, and Q as reflectors below it that `tau`
 * scales. `ormqr` and `linalg.householderProduct` take the two.
 * @example torch.geqrf(torch.tensor([[3], [4]])).a // [[-5], [0.5]]
 */
geqrf(input: Tensor | geqrf$0Options, options?: geqrf$0Options): ATau;

/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
ormqr(input: Tensor, tau: Tensor, other: Tensor | ormqr$0Options, left?: boolean | null | ormqr$0Options, transpose?: boolean | null | ormqr$0Options, options?: ormqr$0Options): Tensor;
/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
ormqr(named: ormqr$0Options): Tensor;
/**
 * `Q @ other`, or `other @ Q` unless `left`, without forming the Q that the results of `geqrf` stand for.
 * `transpose` transposes Q.
 * @example torch.ormqr(...torch.geqrf(torch.tensor([[3], [4]])), torch.eye(2)) // [[-0.6, -0.8], [-0.8, 0.6]]
 */
ormqr(input: Tensor, named: ormqr$0Options): Tensor;

/**
 * The inverse of each square matrix, as `linalg.inv` gives it.
 * @example torch.tensor([[1, 2], [0, 4]]).inverse() // [[1, -0.5], [0, 0.25]]
 */
inverse(input: Tensor | inverse$0Options, options?: inverse$0Options): Tensor;

/**
 * The pseudoinverse, without the singular values below `rcond` times the largest. See `linalg.pinv`.
 * @example torch.tensor([[3, 4]]).pinverse() // [[0.12], [0.16]]
 */
pinverse(input: Tensor | pinverse$0Options, rcond?: number | Tensor | null | pinverse$0Options, options?: pinverse$0Options): Tensor;

/**
 * Each square matrix to a whole power, as `linalg.matrixPower` gives it.
 * @example torch.tensor([[1, 1], [0, 1]]).matrixPower(-3) // [[1, -3], [0, 1]]
 */
matrixPower(input: Tensor, n: number | Tensor | matrixPower$0Options, options?: matrixPower$0Options): Tensor;
/**
 * Each square matrix to a whole power, as `linalg.matrixPower` gives it.
 * @example torch.tensor([[1, 1], [0, 1]]).matrixPower(-3) // [[1, -3], [0, 1]]
 */
matrixPower(named: matrixPower$0Options): Tensor;

/**
 * The determinant of each square matrix, as `linalg.det` gives it.
 * @example torch.tensor([[1, 2], [3, 4]]).det() // -2
 */
det(input: Tensor | det$0Options, options?: det$0Options): Tensor;

/**
 * `[sign, logabsdet]` of each square matrix, as `linalg.slogdet` gives them.
 * @example torch.tensor([[1, 2], [3, 4]]).slogdet().logabsdet // 0.6931
 */
slogdet(input: Tensor | slogdet$0Options, options?: slogdet$0Options): SignLogabsdet;

/**
 * The logarithm of each determinant, which is NaN for a negative one.
 * @example torch.tensor([[2, 0], [0, 3]]).logdet() // 1.7918
 */
logdet(input: Tensor | logdet$0Options, options?: logdet$0Options): Tensor;

/**
 * The Cholesky factor, as `linalg.cholesky` gives it.
 * @example torch.tensor([[4, 2], [2, 10]]).cholesky(true) // [[2, 1], [0, 3]]
 */
cholesky(input: Tensor | cholesky$0Options, upper?: boolean | null | cholesky$0Options, options?: cholesky$0Options): Tensor;

/**
 * `[Q, R]`, as `linalg.qr` gives them. Without `some`, Q is square.
 * @example torch.tensor([[3], [4]]).qr().Q // [[-0.6], [-0.8]]
 */
qr(input: Tensor | qr$0Options, some?: boolean | null | qr$0Options, options?: qr$0Options): QR;

/**
 * `[U, S, V]`, for which `input = U @ diag(S) @ V.t()`. Unlike `linalg.svd`, it gives V and not its transpose, and
 * makes U and V square only without `some`. Without `computeUv`, they are zeros.
 * @example torch.ones(2, 5).svd().V.shape // [5, 2]
 */
svd(input: Tensor | svd$0Options, some?: boolean | null | svd$0Options, computeUv?: boolean | null | svd$0Options, options?: svd$0Options): USV;

/**
 * The cross product, as `linalg.cross` gives it, but by default along the first dimension of size 3.
 * @example torch.tensor([0, 1, 0]).cross(torch.tensor([0, 0, 1])) // [1, 0, 0]
 */
cross(input: Tensor, other: Tensor | cross$0Options, dim?: number | Tensor | null | cross$0Options, options?: cross$0Options): Tensor;
/**
 * The cross product, as `linalg.cross` gives it, but by default along the first dimension of size 3.
 * @example torch.tensor([0, 1, 0]).cross(torch.tensor([0, 0, 1])) // [1, 0, 0]
 */
cross(named: cross$0Options): Tensor;

/**
 * The outer product of two vectors, as `outer` gives it.
 * @example torch.ger(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
ger(input: Tensor, vec2: Tensor | ger$0Options, options?: ger$0Options): Tensor;
/**
 * The outer product of two vectors, as `outer` gives it.
 * @example torch.ger(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[3, 4], [6, 8]]
 */
ger(named: ger$0Options): Tensor;

/**
 * `input + alpha * other`, element by element.
 * @example torch.tensor([1, 2]).add(torch.tensor([10, 20]), { alpha: 2 }) // [21, 42]
 */
add(input: Operand, other: Operand | add$0Options, alpha?: Operand | null | add$0Options, options?: add$0Options): Tensor;
/**
 * `input + alpha * other`, element by element.
 * @example torch.tensor([1, 2]).add(torch.tensor([10, 20]), { alpha: 2 }) // [21, 42]
 */
add(named: add$0Options): Tensor;

/**
 * `input - alpha * other`, element by element.
 * @example torch.tensor([5, 6]).sub(1) // [4, 5]
 */
sub(input: Operand, other: Operand | sub$0Options, alpha?: Operand | null | sub$0Options, options?: sub$0Options): Tensor;
/**
 * `input - alpha * other`, element by element.
 * @example torch.tensor([5, 6]).sub(1) // [4, 5]
 */
sub(named: sub$0Options): Tensor;

/**
 * The element-wise product, which is the operator `.*`.
 * @example torch.tensor([1, 2]).mul(torch.tensor([3, 4])) // [3, 8]
 */
mul(input: Operand, other: Operand | mul$0Options, options?: mul$0Options): Tensor;
/**
 * The element-wise product, which is the operator `.*`.
 * @example torch.tensor([1, 2]).mul(torch.tensor([3, 4])) // [3, 8]
 */
mul(named: mul$0Options): Tensor;

/**
 * Each element to a power, which is the operator `**`.
 * @example torch.tensor([2, 3]).pow(3) // [8, 27]
 */
pow(input: Operand, exponent: Operand | pow$0Options, options?: pow$0Options): Tensor;
/**
 * Each element to a power, which is the operator `**`.
 * @example torch.tensor([2, 3]).pow(3) // [8, 27]
 */
pow(named: pow$0Options): Tensor;

/**
 * Each element with its sign reversed.
 * @example torch.tensor([1, -2]).neg() // [-1, 2]
 */
neg(input: Tensor | neg$0Options, options?: neg$0Options): Tensor;

/**
 * The absolute value of each element, or the magnitude of a complex one.
 * @example torch.tensor([-1, 2]).abs() // [1, 2]
 */
abs(input: Tensor | abs$0Options, options?: abs$0Options): Tensor;

/**
 * Each element times itself.
 * @example torch.tensor([-3]).square() // [9]
 */
square(input: Tensor | square$0Options, options?: square$0Options): Tensor;

/**
 * One over the square root of each element.
 * @example torch.tensor([4]).rsqrt() // [0.5]
 */
rsqrt(input: Tensor | rsqrt$0Options, options?: rsqrt$0Options): Tensor;

/**
 * The square root of each element.
 * @example torch.tensor([4, -1]).sqrt() // [2, NaN]
 */
sqrt(input: Tensor | sqrt$0Options, options?: sqrt$0Options): Tensor;

/**
 * Each element, or zero where it is negative.
 * @example torch.tensor([-1, 2]).relu() // [0, 2]
 */
relu(input: Tensor | relu$0Options, options?: relu$0Options): Tensor;

/**
 * The bits set in both, which is the operator `&`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseAnd(3) // [2]
 */
bitwiseAnd(input: Operand, other: Operand | bitwiseAnd$0Options, options?: bitwiseAnd$0Options): Tensor;
/**
 * The bits set in both, which is the operator `&`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseAnd(3) // [2]
 */
bitwiseAnd(named: bitwiseAnd$0Options): Tensor;

/**
 * The bits set in either, which is the operator `|`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseOr(3) // [7]
 */
bitwiseOr(input: Operand, other: Operand | bitwiseOr$0Options, options?: bitwiseOr$0Options): Tensor;
/**
 * The bits set in either, which is the operator `|`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseOr(3) // [7]
 */
bitwiseOr(named: bitwiseOr$0Options): Tensor;

/**
 * The bits set in just one, which is the operator `^`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseXor(3) // [5]
 */
bitwiseXor(input: Operand, other: Operand | bitwiseXor$0Options, options?: bitwiseXor$0Options): Tensor;
/**
 * The bits set in just one, which is the operator `^`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseXor(3) // [5]
 */
bitwiseXor(named: bitwiseXor$0Options): Tensor;

/**
 * Every bit flipped, which is the operator `~`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseNot() // [-7]
 */
bitwiseNot(input: Tensor | bitwiseNot$0Options, options?: bitwiseNot$0Options): Tensor;

/**
 * Shifts bits up, which is the operator `<<`.
 * @example torch.IntTensor([6]).bitwiseLeftShift(1) // [12]
 */
bitwiseLeftShift(input: Operand, other: Operand | bitwiseLeftShift$0Options, options?: bitwiseLeftShift$0Options): Tensor;
/**
 * Shifts bits up, which is the operator `<<`.
 * @example torch.IntTensor([6]).bitwiseLeftShift(1) // [12]
 */
bitwiseLeftShift(named: bitwiseLeftShift$0Options): Tensor;

/**
 * Shifts bits down and keeps the sign, which is the operator `>>`.
 * @example torch.IntTensor([6]).bitwiseRightShift(1) // [3]
 */
bitwiseRightShift(input: Operand, other: Operand | bitwiseRightShift$0Options, options?: bitwiseRightShift$0Options): Tensor;
/**
 * Shifts bits down and keeps the sign, which is the operator `>>`.
 * @example torch.IntTensor([6]).bitwiseRightShift(1) // [3]
 */
bitwiseRightShift(named: bitwiseRightShift$0Options): Tensor;

/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul(input: Tensor, tensor1: Tensor, tensor2: Tensor | addcmul$0Options, value?: Operand | null | addcmul$0Options, options?: addcmul$0Options): Tensor;
/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul(named: addcmul$0Options): Tensor;
/**
 * `input + value * tensor1 .* tensor2`.
 * @example torch.tensor([1]).addcmul(torch.tensor([2]), torch.tensor([3]), { value: 10 }) // [61]
 */
addcmul(input: Tensor, named: addcmul$0Options): Tensor;

/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv(input: Tensor, tensor1: Tensor, tensor2: Tensor | addcdiv$0Options, value?: Operand | null | addcdiv$0Options, options?: addcdiv$0Options): Tensor;
/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv(named: addcdiv$0Options): Tensor;
/**
 * `input + value * tensor1 / tensor2`.
 * @example torch.tensor([1]).addcdiv(torch.tensor([3]), torch.tensor([2]), { value: 10 }) // [16]
 */
addcdiv(input: Tensor, named: addcdiv$0Options): Tensor;

/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp(input: Operand, end: Operand, weight: Operand | lerp$0Options, options?: lerp$0Options): Tensor;
/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp(named: lerp$0Options): Tensor;
/**
 * The point that is `weight` of the way from `input` to `end`.
 * @example torch.tensor([0, 10]).lerp(torch.tensor([4, 20]), 0.25) // [1, 12.5]
 */
lerp(input: Operand, named: lerp$0Options): Tensor;

/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(condition: Tensor | where$0Options, options?: where$0Options): Tensor[];
/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(condition: Tensor | boolean, input: Operand, other: Operand | where$1Options, options?: where$1Options): Tensor;
/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(named: where$1Options): Tensor;
/**
 * `input` where the condition holds, and `other` elsewhere. With the condition alone, the indices at which it
 * holds, as a tensor for each dimension.
 * @example const x = torch.tensor([-1, 2]); torch.where(x > 0, x, 0) // [0, 2]
 * @example torch.where(torch.eye(2) > 0) // [[0, 1], [0, 1]]
 */
where(condition: Tensor | boolean, named: where$1Options): Tensor;

/**
 * Where the two are equal, which is the operator `==`.
 * @example torch.tensor([1, 2, 3]).eq(2) // [false, true, false]
 */
eq(input: Operand, other: Operand | eq$0Options, options?: eq$0Options): Tensor;
/**
 * Where the two are equal, which is the operator `==`.
 * @example torch.tensor([1, 2, 3]).eq(2) // [false, true, false]
 */
eq(named: eq$0Options): Tensor;

/**
 * Where the two differ, which is the operator `!=`.
 * @example torch.tensor([1, 2, 3]).ne(2) // [true, false, true]
 */
ne(input: Operand, other: Operand | ne$0Options, options?: ne$0Options): Tensor;
/**
 * Where the two differ, which is the operator `!=`.
 * @example torch.tensor([1, 2, 3]).ne(2) // [true, false, true]
 */
ne(named: ne$0Options): Tensor;

/**
 * Where `input` is less, which is the operator `<`.
 * @example torch.tensor([1, 2, 3]).lt(2) // [true, false, false]
 */
lt(input: Operand, other: Operand | lt$0Options, options?: lt$0Options): Tensor;
/**
 * Where `input` is less, which is the operator `<`.
 * @example torch.tensor([1, 2, 3]).lt(2) // [true, false, false]
 */
lt(named: lt$0Options): Tensor;

/**
 * Where `input` is less or equal, which is the operator `<=`.
 * @example torch.tensor([1, 2, 3]).le(2) // [true, true, false]
 */
le(input: Operand, other: Operand | le$0Options, options?: le$0Options): Tensor;
/**
 * Where `input` is less or equal, which is the operator `<=`.
 * @example torch.tensor([1, 2, 3]).le(2) // [true, true, false]
 */
le(named: le$0Options): Tensor;

/**
 * Where `input` is greater, which is the operator `>`.
 * @example torch.tensor([1, 2, 3]).gt(2) // [false, false, true]
 */
gt(input: Operand, other: Operand | gt$0Options, options?: gt$0Options): Tensor;
/**
 * Where `input` is greater, which is the operator `>`.
 * @example torch.tensor([1, 2, 3]).gt(2) // [false, false, true]
 */
gt(named: gt$0Options): Tensor;

/**
 * Where `input` is greater or equal, which is the operator `>=`.
 * @example torch.tensor([1, 2, 3]).ge(2) // [false, true, true]
 */
ge(input: Operand, other: Operand | ge$0Options, options?: ge$0Options): Tensor;
/**
 * Where `input` is greater or equal, which is the operator `>=`.
 * @example torch.tensor([1, 2, 3]).ge(2) // [false, true, true]
 */
ge(named: ge$0Options): Tensor;

/**
 * The larger of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).maximum(torch.tensor([3, 3])) // [3, 5]
 */
maximum(input: Operand, other: Operand | maximum$0Options, options?: maximum$0Options): Tensor;
/**
 * The larger of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).maximum(torch.tensor([3, 3])) // [3, 5]
 */
maximum(named: maximum$0Options): Tensor;

/**
 * The smaller of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).minimum(torch.tensor([3, 3])) // [1, 3]
 */
minimum(input: Operand, other: Operand | minimum$0Options, options?: minimum$0Options): Tensor;
/**
 * The smaller of each pair of elements. A NaN on either side gives NaN.
 * @example torch.tensor([1, 5]).minimum(torch.tensor([3, 3])) // [1, 3]
 */
minimum(named: minimum$0Options): Tensor;

/**
 * Where an element is NaN.
 * @example torch.tensor([1, NaN]).isnan() // [false, true]
 */
isnan(input: Tensor | isnan$0Options, options?: isnan$0Options): Tensor;

/**
 * Where an element is infinite.
 * @example torch.tensor([-Infinity, NaN]).isinf() // [true, false]
 */
isinf(input: Tensor | isinf$0Options, options?: isinf$0Options): Tensor;

/**
 * Where an element is neither NaN nor infinite.
 * @example torch.tensor([1, Infinity]).isfinite() // [true, false]
 */
isfinite(input: Tensor | isfinite$0Options, options?: isfinite$0Options): Tensor;

/**
 * A view of the real parts, also written `x.real`. A real tensor is its own.
 * @example torch.complex(torch.tensor([1]), torch.tensor([2])).real // [1]
 */
real(input: Tensor | real$0Options, options?: real$0Options): Tensor;

/**
 * A view of the imaginary parts, also written `x.imag`.
 * @example torch.complex(torch.tensor([1]), torch.tensor([2])).imag // [2]
 */
imag(input: Tensor | imag$0Options, options?: imag$0Options): Tensor;

/**
 * A complex tensor from its parts.
 * @example torch.complex(torch.tensor([3]), torch.tensor([4])).abs() // [5]
 */
complex(real: Tensor, imag: Tensor | complex$0Options, options?: complex$0Options): Tensor;
/**
 * A complex tensor from its parts.
 * @example torch.complex(torch.tensor([3]), torch.tensor([4])).abs() // [5]
 */
complex(named: complex$0Options): Tensor;

/**
 * A contiguous copy.
 * @example const x = torch.tensor([1]); x.clone().add_(1); x // [1]
 */
clone(input: Tensor | clone$0Options, options?: clone$0Options): Tensor;

/**
 * A copy of a number, or of nested arrays, typed arrays, tensors or other iterables. Numbers get the default
 * type, booleans bool and big integers int64; typed arrays and tensors keep their own type.
 * @example torch.tensor([[1, 2], [3, 4]], { dtype: "int32" }) // [[1, 2], [3, 4]]
 */
tensor(data: TensorData | tensor$0Options, dtype?: DType | null | tensor$0Options, device?: string | number | null | tensor$0Options, requiresGrad?: boolean | null | tensor$0Options, options?: tensor$0Options): Tensor;

/**
 * A tensor of zeros.
 * @example torch.zeros(1, 2) // [[0, 0]]
 */
zeros(...size: (number | Storage | readonly number[] | DType | null | string | number | null | boolean | null | zeros$0Options)[]): Tensor;

/**
 * A tensor to be filled in. It holds zeros, and a large one takes no memory until it is written.
 * @example torch.empty([2, 3]).shape // [2, 3]
 */
empty(...size: (number | Storage | readonly number[] | DType | null | string | number | null | boolean | null | empty$0Options)[]): Tensor;

/**
 * A tensor of ones.
 * @example torch.ones(2) // [1, 1]
 */
ones(...size: (number | Storage | readonly number[] | DType | null | string | number | null | boolean | null | ones$0Options)[]): Tensor;

/**
 * A tensor with one value throughout.
 * @example torch.full([2], 7) // [7, 7]
 */
full(size: number | Storage | readonly number[], fillValue: Operand | full$0Options, dtype?: DType | null | full$0Options, device?: string | number | null | full$0Options, requiresGrad?: boolean | null | full$0Options, options?: full$0Options): Tensor;
/**
 * A tensor with one value throughout.
 * @example torch.full([2], 7) // [7, 7]
 */
full(named: full$0Options): Tensor;

/**
 * Zeros with the shape and type of another tensor.
 * @example torch.zerosLike(torch.tensor([1, 2])) // [0, 0]
 */
zerosLike(input: Tensor | zerosLike$0Options, dtype?: DType | null | zerosLike$0Options, device?: string | number | null | zerosLike$0Options, requiresGrad?: boolean | null | zerosLike$0Options, options?: zerosLike$0Options): Tensor;

/**
 * `empty`, with the shape and type of another tensor.
 * @example torch.emptyLike(torch.ones(2, 3)).shape // [2, 3]
 */
emptyLike(input: Tensor | emptyLike$0Options, dtype?: DType | null | emptyLike$0Options, device?: string | number | null | emptyLike$0Options, requiresGrad?: boolean | null | emptyLike$0Options, options?: emptyLike$0Options): Tensor;

/**
 * Ones with the shape and type of another tensor.
 * @example torch.onesLike(torch.tensor([1, 2])) // [1, 1]
 */
onesLike(input: Tensor | onesLike$0Options, dtype?: DType | null | onesLike$0Options, device?: string | number | null | onesLike$0Options, requiresGrad?: boolean | null | onesLike$0Options, options?: onesLike$0Options): Tensor;

/**
 * One value throughout, with the shape and type of another tensor.
 * @example torch.fullLike(torch.tensor([1, 2]), 7) // [7, 7]
 */
fullLike(input: Tensor, fillValue: Operand | fullLike$0Options, dtype?: DType | null | fullLike$0Options, device?: string | number | null | fullLike$0Options, requiresGrad?: boolean | null | fullLike$0Options, options?: fullLike$0Options): Tensor;
/**
 * One value throughout, with the shape and type of another tensor.
 * @example torch.fullLike(torch.tensor([1, 2]), 7) // [7, 7]
 */
fullLike(named: fullLike$0Options): Tensor;

/**
 * An `n` by `m` matrix with ones on its diagonal. It is square unless `m` is given.
 * @example torch.eye(2, 3) // [[1, 0, 0], [0, 1, 0]]
 */
eye(n: number | Tensor | eye$0Options, m?: number | Tensor | null | eye$0Options, dtype?: DType | null | eye$0Options, device?: string | number | null | eye$0Options, requiresGrad?: boolean | null | eye$0Options, options?: eye$0Options): Tensor;

/**
 * A view of the diagonals across two dimensions, as the last dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).diagonal() // [1, 4]
 */
diagonal(input: Tensor | diagonal$0Options, offset?: number | Tensor | null | diagonal$0Options, dim1?: number | Tensor | null | diagonal$0Options, dim2?: number | Tensor | null | diagonal$0Options, options?: diagonal$0Options): Tensor;

/**
 * Square matrices across two dimensions, with the last dimension of `input` on their diagonals.
 * @example torch.tensor([[1, 2]]).diagEmbed() // [[[1, 0], [0, 2]]]
 */
diagEmbed(input: Tensor | diagEmbed$0Options, offset?: number | Tensor | null | diagEmbed$0Options, dim1?: number | Tensor | null | diagEmbed$0Options, dim2?: number | Tensor | null | diagEmbed$0Options, options?: diagEmbed$0Options): Tensor;

/**
 * A matrix with a vector on its diagonal, or a copy of a matrix's diagonal.
 * @example torch.tensor([1, 2]).diag() // [[1, 0], [0, 2]]
 */
diag(input: Tensor | diag$0Options, diagonal?: number | Tensor | null | diag$0Options, options?: diag$0Options): Tensor;

/**
 * Each matrix with zeros above a diagonal.
 * @example torch.ones(2, 2).tril() // [[1, 0], [1, 1]]
 */
tril(input: Tensor | tril$0Options, diagonal?: number | Tensor | null | tril$0Options, options?: tril$0Options): Tensor;

/**
 * Each matrix with zeros below a diagonal.
 * @example torch.ones(2, 2).triu(1) // [[0, 1], [0, 0]]
 */
triu(input: Tensor | triu$0Options, diagonal?: number | Tensor | null | triu$0Options, options?: triu$0Options): Tensor;

/**
 * The distinct elements, or the distinct slices along `dim`, in order. On request it gives
 * `[values, inverseIndices, counts]`, or two of those: each element's place among the values, and their counts.
 * @example torch.tensor([3, 1, 3]).unique() // [1, 3]
 * @example torch.tensor([3, 1, 3]).unique({ returnInverse: true, returnCounts: true }) // [[1, 3], [1, 0, 1], [1, 2]]
 */
unique(input: Tensor | unique$0Options, sorted?: boolean | null | unique$0Options, returnInverse?: boolean | null | unique$0Options, returnCounts?: boolean | null | unique$0Options, dim?: number | Tensor | null | unique$0Options, options?: unique$0Options): Tensor & Tensor[];

/**
 * The commonest value along a dimension, as `[values, indices]`. The smallest wins a tie, and the index is
 * that of its last occurrence.
 * @example torch.tensor([2, 7, 2, 5]).mode() // [2, 2]
 */
mode(input: Tensor | mode$0Options, dim?: number | Tensor | null | mode$0Options, keepdim?: boolean | null | mode$0Options, options?: mode$0Options): ValuesIndices;

/**
 * True division, which is the operator `/`: integers give the default floating type. With `roundingMode`
 * "trunc" or "floor", the quotient is whole and keeps the type.
 * @example torch.IntTensor([-7, 7]).div(2) // [-3.5, 3.5]
 * @example torch.IntTensor([-7, 7]).div(2, { roundingMode: "trunc" }) // [-3, 3]
 */
div(input: Operand, other: Operand | div$0Options, roundingMode?: "trunc" | "floor" | null | div$0Options, options?: div$0Options): Tensor;
/**
 * True division, which is the operator `/`: integers give the default floating type. With `roundingMode`
 * "trunc" or "floor", the quotient is whole and keeps the type.
 * @example torch.IntTensor([-7, 7]).div(2) // [-3.5, 3.5]
 * @example torch.IntTensor([-7, 7]).div(2, { roundingMode: "trunc" }) // [-3, 3]
 */
div(named: div$0Options): Tensor;

/**
 * The quotient, rounded down.
 * @example torch.tensor([-7, 7]).floorDivide(2) // [-4, 3]
 */
floorDivide(input: Operand, other: Operand | floorDivide$0Options, options?: floorDivide$0Options): Tensor;
/**
 * The quotient, rounded down.
 * @example torch.tensor([-7, 7]).floorDivide(2) // [-4, 3]
 */
floorDivide(named: floorDivide$0Options): Tensor;

/**
 * The remainder that has the divisor's sign, which is the operator `%`.
 * @example torch.tensor([-7, 7]).remainder(3) // [2, 1]
 */
remainder(input: Operand, other: Operand | remainder$0Options, options?: remainder$0Options): Tensor;
/**
 * The remainder that has the divisor's sign, which is the operator `%`.
 * @example torch.tensor([-7, 7]).remainder(3) // [2, 1]
 */
remainder(named: remainder$0Options): Tensor;

/**
 * The remainder that has the dividend's sign, like JavaScript's `%` on numbers.
 * @example torch.tensor([-7, 7]).fmod(3) // [-1, 1]
 */
fmod(input: Operand, other: Operand | fmod$0Options, options?: fmod$0Options): Tensor;
/**
 * The remainder that has the dividend's sign, like JavaScript's `%` on numbers.
 * @example torch.tensor([-7, 7]).fmod(3) // [-1, 1]
 */
fmod(named: fmod$0Options): Tensor;

/**
 * One over each element.
 * @example torch.tensor([4, 0]).reciprocal() // [0.25, Infinity]
 */
reciprocal(input: Tensor | reciprocal$0Options, options?: reciprocal$0Options): Tensor;

/**
 * e to the power of each element.
 * @example torch.tensor([0, 1]).exp() // [1, 2.7183]
 */
exp(input: Tensor | exp$0Options, options?: exp$0Options): Tensor;

/**
 * 2 to the power of each element.
 * @example torch.tensor([-1, 3]).exp2() // [0.5, 8]
 */
exp2(input: Tensor | exp2$0Options, options?: exp2$0Options): Tensor;

/**
 * `exp(x) - 1`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).expm1() * 1e20 // [1]
 */
expm1(input: Tensor | expm1$0Options, options?: expm1$0Options): Tensor;

/**
 * The natural logarithm of each element.
 * @example torch.tensor([1, 0, -1]).log() // [0, -Infinity, NaN]
 */
log(input: Tensor | log$0Options, options?: log$0Options): Tensor;

/**
 * The logarithm to base 2.
 * @example torch.tensor([8]).log2() // [3]
 */
log2(input: Tensor | log2$0Options, options?: log2$0Options): Tensor;

/**
 * The logarithm to base 10.
 * @example torch.tensor([1000]).log10() // [3]
 */
log10(input: Tensor | log10$0Options, options?: log10$0Options): Tensor;

/**
 * `log(1 + x)`, without the loss of digits near zero.
 * @example torch.tensor([1e-20]).log1p() * 1e20 // [1]
 */
log1p(input: Tensor | log1p$0Options, options?: log1p$0Options): Tensor;

/**
 * `log(exp(input) + exp(other))`, without overflow.
 * @example torch.tensor([1000]).logaddexp(1000) // [1000.6931]
 */
logaddexp(input: Operand, other: Operand | logaddexp$0Options, options?: logaddexp$0Options): Tensor;
/**
 * `log(exp(input) + exp(other))`, without overflow.
 * @example torch.tensor([1000]).logaddexp(1000) // [1000.6931]
 */
logaddexp(named: logaddexp$0Options): Tensor;

/**
 * The logistic function, `1 / (1 + exp(-x))`.
 * @example torch.tensor([0, 1000]).sigmoid() // [0.5, 1]
 */
sigmoid(input: Tensor | sigmoid$0Options, options?: sigmoid$0Options): Tensor;

/**
 * The error function.
 * @example torch.tensor([0, 1]).erf() // [0, 0.8427]
 */
erf(input: Tensor | erf$0Options, options?: erf$0Options): Tensor;

/**
 * `1 - erf(x)`, without the loss of digits in the tail.
 * @example torch.tensor([1]).erfc() // [0.1573]
 */
erfc(input: Tensor | erfc$0Options, options?: erfc$0Options): Tensor;

/**
 * The logarithm of the absolute value of the gamma function.
 * @example torch.tensor([5]).lgamma().exp() // [24]
 */
lgamma(input: Tensor | lgamma$0Options, options?: lgamma$0Options): Tensor;

/**
 * The largest element over some dimensions, or over all. NaN is larger than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amax(0) // [7, 5]
 */
amax(input: Tensor | amax$0Options, dim?: number | Storage | readonly number[] | null | amax$0Options, keepdim?: boolean | null | amax$0Options, options?: amax$0Options): Tensor;

/**
 * The smallest element over some dimensions, or over all. NaN is smaller than any number.
 * @example torch.tensor([[1, 5], [7, 3]]).amin([0, 1]) // 1
 */
amin(input: Tensor | amin$0Options, dim?: number | Storage | readonly number[] | null | amin$0Options, keepdim?: boolean | null | amin$0Options, options?: amin$0Options): Tensor;

/**
 * The index of the first largest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmax(1) // [1, 0]
 */
argmax(input: Tensor | argmax$0Options, dim?: number | Tensor | null | argmax$0Options, keepdim?: boolean | null | argmax$0Options, options?: argmax$0Options): Tensor;

/**
 * The index of the first smallest element along a dimension, or in the flattened tensor.
 * @example torch.tensor([[1, 5], [7, 3]]).argmin() // 0
 */
argmin(input: Tensor | argmin$0Options, dim?: number | Tensor | null | argmin$0Options, keepdim?: boolean | null | argmin$0Options, options?: argmin$0Options): Tensor;

/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(input: Tensor, other: Tensor | max$0Options, options?: max$0Options): Tensor;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(named: max$0Options): Tensor;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(input: Tensor | max$1Options, options?: max$1Options): Tensor;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(input: Tensor, dim: number | Tensor | max$2Options, keepdim?: boolean | null | max$2Options, options?: max$2Options): ValuesIndices;
/**
 * The largest element; or `[values, indices]` along a dimension; or, with another tensor, `maximum`.
 * @example torch.tensor([[1, 5], [7, 3]]).max(1) // [[5, 7], [1, 0]]
 */
max(named: max$2Options): ValuesIndices;

/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(input: Tensor, other: Tensor | min$0Options, options?: min$0Options): Tensor;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(named: min$0Options): Tensor;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(input: Tensor | min$1Options, options?: min$1Options): Tensor;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(input: Tensor, dim: number | Tensor | min$2Options, keepdim?: boolean | null | min$2Options, options?: min$2Options): ValuesIndices;
/**
 * The smallest element; or `[values, indices]` along a dimension; or, with another tensor, `minimum`.
 * @example torch.tensor([[1, 5], [7, 3]]).min() // 1
 */
min(named: min$2Options): ValuesIndices;

/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
gather(input: Tensor, dim: number | Tensor, index: Tensor | gather$0Options, options?: gather$0Options): Tensor;
/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
gather(named: gather$0Options): Tensor;
/**
 * For each element of `index`, the element of `input` at the same place but for `dim`, where it is at that
 * index.
 * @example torch.tensor([[1, 2], [3, 4]]).gather(1, torch.LongTensor([[1], [0]])) // [[2], [3]]
 */
gather(input: Tensor, named: gather$0Options): Tensor;

/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
indexSelect(input: Tensor, dim: number | Tensor, index: Tensor | indexSelect$0Options, options?: indexSelect$0Options): Tensor;
/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
indexSelect(named: indexSelect$0Options): Tensor;
/**
 * The slices at some indices along a dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).indexSelect(0, torch.LongTensor([1, 1])) // [[3, 4], [3, 4]]
 */
indexSelect(input: Tensor, named: indexSelect$0Options): Tensor;

/**
 * The elements at some positions of the flattened tensor, in the shape of `index`.
 * @example torch.tensor([[1, 2], [3, 4]]).take(torch.LongTensor([0, -1])) // [1, 4]
 */
take(input: Tensor, index: Tensor | take$0Options, options?: take$0Options): Tensor;
/**
 * The elements at some positions of the flattened tensor, in the shape of `index`.
 * @example torch.tensor([[1, 2], [3, 4]]).take(torch.LongTensor([0, -1])) // [1, 4]
 */
take(named: take$0Options): Tensor;

/**
 * Like `gather`, but the two broadcast and an index may count from the end. Without `dim`, both are
 * flattened.
 * @example const x = torch.tensor([[3, 1], [2, 4]]); x.takeAlongDim(x.argsort(1), 1) // [[1, 3], [2, 4]]
 */
takeAlongDim(input: Tensor, indices: Tensor | takeAlongDim$0Options, dim?: number | Tensor | null | takeAlongDim$0Options, options?: takeAlongDim$0Options): Tensor;
/**
 * Like `gather`, but the two broadcast and an index may count from the end. Without `dim`, both are
 * flattened.
 * @example const x = torch.tensor([[3, 1], [2, 4]]); x.takeAlongDim(x.argsort(1), 1) // [[1, 3], [2, 4]]
 */
takeAlongDim(named: takeAlongDim$0Options): Tensor;

/**
 * The elements where a mask is true, as a vector. The two broadcast.
 * @example const x = torch.tensor([1, 5, 7]); x.maskedSelect(x > 3) // [5, 7]
 */
maskedSelect(input: Tensor, mask: Tensor | boolean | maskedSelect$0Options, options?: maskedSelect$0Options): Tensor;
/**
 * The elements where a mask is true, as a vector. The two broadcast.
 * @example const x = torch.tensor([1, 5, 7]); x.maskedSelect(x > 3) // [5, 7]
 */
maskedSelect(named: maskedSelect$0Options): Tensor;

/**
 * The indices of the elements that are not zero: a row for each, or with `asTuple` a vector for each
 * dimension.
 * @example torch.tensor([[0, 5], [7, 0]]).nonzero() // [[0, 1], [1, 0]]
 */
nonzero(input: Tensor | nonzero$0Options, asTuple?: boolean | null | nonzero$0Options, options?: nonzero$0Options): Tensor & Tensor[];

/**
 * How often each whole number from 0 up occurs in a vector, or the sum of its weights.
 * @example torch.LongTensor([0, 2, 2]).bincount() // [1, 0, 2]
 */
bincount(input: Tensor | bincount$0Options, weights?: Tensor | null | bincount$0Options, minlength?: number | Tensor | null | bincount$0Options, options?: bincount$0Options): Tensor;

/**
 * The counts in `bins` (100) equal bins from `min` to `max`, or over the elements' own range. NaN and
 * elements outside the range are left out.
 * @example torch.tensor([1, 2, 2, 4]).histc(3, 1, 4) // [1, 2, 1]
 */
histc(input: Tensor | histc$0Options, bins?: number | Tensor | null | histc$0Options, min?: number | Tensor | null | histc$0Options, max?: number | Tensor | null | histc$0Options, options?: histc$0Options): Tensor;

/**
 * Torch7's `histc` for each row of a matrix, with the same bins for all.
 * @example torch.tensor([[0, 0], [0, 1]]).bhistc(2) // [[2, 0], [1, 1]]
 */
bhistc(input: Tensor | bhistc$0Options, bins?: number | Tensor | null | bhistc$0Options, min?: number | Tensor | null | bhistc$0Options, max?: number | Tensor | null | bhistc$0Options, options?: bhistc$0Options): Tensor;

/**
 * Joins tensors along a dimension that they have. Their other sizes must agree, and their types are promoted.
 * @example torch.cat([torch.tensor([1, 2]), torch.tensor([3])]) // [1, 2, 3]
 */
cat(tensors: readonly Tensor[] | cat$0Options, dim?: number | Tensor | null | cat$0Options, options?: cat$0Options): Tensor;

/**
 * Joins tensors of one shape along a new dimension.
 * @example torch.stack([torch.tensor([1, 2]), torch.tensor([3, 4])], 1) // [[1, 3], [2, 4]]
 */
stack(tensors: readonly Tensor[] | stack$0Options, dim?: number | Tensor | null | stack$0Options, options?: stack$0Options): Tensor;

/**
 * Joins tensors side by side: along dimension 1, or along the only one.
 * @example torch.hstack([torch.ones(2, 1), torch.zeros(2, 1)]) // [[1, 0], [1, 0]]
 */
hstack(tensors: readonly Tensor[] | hstack$0Options, options?: hstack$0Options): Tensor;

/**
 * Joins tensors one below another. A vector is a row.
 * @example torch.vstack([torch.tensor([1, 2]), torch.tensor([3, 4])]) // [[1, 2], [3, 4]]
 */
vstack(tensors: readonly Tensor[] | vstack$0Options, options?: vstack$0Options): Tensor;

/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(input: Tensor, splitSize: number | Tensor | split$0Options, dim?: number | Tensor | null | split$0Options, options?: split$0Options): Tensor[];
/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(named: split$0Options): Tensor[];
/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(input: Tensor, splitSize: number | Storage | readonly number[] | split$1Options, dim?: number | Tensor | null | split$1Options, options?: split$1Options): Tensor[];
/**
 * Views of one size along a dimension, of which the last may be shorter; or of each size in a list.
 * @example torch.arange(5).split(2) // [[0, 1], [2, 3], [4]]
 * @example torch.arange(5).split([1, 4]) // [[0], [1, 2, 3, 4]]
 */
split(named: split$1Options): Tensor[];

/**
 * At most `chunks` views along a dimension, of one size but for the last.
 * @example torch.arange(5).chunk(2) // [[0, 1, 2], [3, 4]]
 */
chunk(input: Tensor, chunks: number | Tensor | chunk$0Options, dim?: number | Tensor | null | chunk$0Options, options?: chunk$0Options): Tensor[];
/**
 * At most `chunks` views along a dimension, of one size but for the last.
 * @example torch.arange(5).chunk(2) // [[0, 1, 2], [3, 4]]
 */
chunk(named: chunk$0Options): Tensor[];

/**
 * A view of each position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).unbind(1) // [[1, 3], [2, 4]]
 */
unbind(input: Tensor | unbind$0Options, dim?: number | Tensor | null | unbind$0Options, options?: unbind$0Options): Tensor[];

/**
 * The number of elements, which is also a method.
 * @example torch.numel(torch.zeros(2, 3)) // 6
 */
numel(input: Tensor | numel$0Options, options?: numel$0Options): number;

/**
 * Whether two tensors have the same shape.
 * @example torch.zeros(2).isSameSize(torch.ones(2)) // true
 */
isSameSize(input: Tensor, other: Tensor | isSameSize$0Options, options?: isSameSize$0Options): boolean;
/**
 * Whether two tensors have the same shape.
 * @example torch.zeros(2).isSameSize(torch.ones(2)) // true
 */
isSameSize(named: isSameSize$0Options): boolean;

/**
 * Another tensor that is the same view, and is not tracked.
 * @example const x = torch.zeros(2); x.detach().isSetTo(x) // true
 */
detach(input: Tensor | detach$0Options, options?: detach$0Options): Tensor;

/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
asStrided(input: Tensor, size: number | Storage | readonly number[], stride: number | Storage | readonly number[] | asStrided$0Options, storageOffset?: number | Tensor | null | asStrided$0Options, options?: asStrided$0Options): Tensor;
/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
asStrided(named: asStrided$0Options): Tensor;
/**
 * Any view of the tensor's storage, checked against its bounds.
 * @example torch.arange(4).asStrided([3, 2], [1, 1]) // [[0, 1], [1, 2], [2, 3]]
 */
asStrided(input: Tensor, named: asStrided$0Options): Tensor;

/**
 * Where both are true.
 * @example torch.tensor([0, 2, 2]).logicalAnd(torch.tensor([1, 1, 0])) // [false, true, false]
 */
logicalAnd(input: Operand, other: Operand | logicalAnd$0Options, options?: logicalAnd$0Options): Tensor;
/**
 * Where both are true.
 * @example torch.tensor([0, 2, 2]).logicalAnd(torch.tensor([1, 1, 0])) // [false, true, false]
 */
logicalAnd(named: logicalAnd$0Options): Tensor;

/**
 * Where either is true.
 * @example torch.tensor([0, 2]).logicalOr(torch.tensor([0, 0])) // [false, true]
 */
logicalOr(input: Operand, other: Operand | logicalOr$0Options, options?: logicalOr$0Options): Tensor;
/**
 * Where either is true.
 * @example torch.tensor([0, 2]).logicalOr(torch.tensor([0, 0])) // [false, true]
 */
logicalOr(named: logicalOr$0Options): Tensor;

/**
 * Where just one is true.
 * @example torch.tensor([0, 2]).logicalXor(torch.tensor([1, 1])) // [true, false]
 */
logicalXor(input: Operand, other: Operand | logicalXor$0Options, options?: logicalXor$0Options): Tensor;
/**
 * Where just one is true.
 * @example torch.tensor([0, 2]).logicalXor(torch.tensor([1, 1])) // [true, false]
 */
logicalXor(named: logicalXor$0Options): Tensor;

/**
 * Where an element is zero.
 * @example torch.tensor([0, 2]).logicalNot() // [true, false]
 */
logicalNot(input: Tensor | logicalNot$0Options, options?: logicalNot$0Options): Tensor;

/**
 * Whether any element is true, over some dimensions or all. It is a plain boolean when no dimension remains.
 * @example (torch.tensor([1, 5]) > 3).any() // true
 */
any(input: Tensor | any$0Options, dim?: number | Storage | readonly number[] | null | any$0Options, keepdim?: boolean | null | any$0Options, options?: any$0Options): Tensor;

/**
 * Whether every element is true, over some dimensions or all. It is a plain boolean when no dimension
 * remains.
 * @example torch.tensor([[1, 0], [1, 1]]).all(1) // [false, true]
 */
all(input: Tensor | all$0Options, dim?: number | Storage | readonly number[] | null | all$0Options, keepdim?: boolean | null | all$0Options, options?: all$0Options): Tensor;

/**
 * Whether two tensors have the same shape and elements. NaN equals nothing.
 * @example torch.tensor([1, 2]).equal(torch.tensor([1, 2])) // true
 */
equal(input: Tensor, other: Tensor | equal$0Options, options?: equal$0Options): boolean;
/**
 * Whether two tensors have the same shape and elements. NaN equals nothing.
 * @example torch.tensor([1, 2]).equal(torch.tensor([1, 2])) // true
 */
equal(named: equal$0Options): boolean;

/**
 * Where `abs(input - other) <= atol + rtol * abs(other)`. By default `rtol` is 1e-5 and `atol` is 1e-8.
 * @example torch.tensor([1, 2]).isclose(torch.tensor([1.000001, 2.1])) // [true, false]
 */
isclose(input: Operand, other: Operand | isclose$0Options, rtol?: number | Tensor | null | isclose$0Options, atol?: number | Tensor | null | isclose$0Options, equalNan?: boolean | null | isclose$0Options, options?: isclose$0Options): Tensor;
/**
 * Where `abs(input - other) <= atol + rtol * abs(other)`. By default `rtol` is 1e-5 and `atol` is 1e-8.
 * @example torch.tensor([1, 2]).isclose(torch.tensor([1.000001, 2.1])) // [true, false]
 */
isclose(named: isclose$0Options): Tensor;

/**
 * Whether `isclose` holds everywhere.
 * @example torch.tensor([0.1 + 0.2]).allclose(torch.tensor([0.3])) // true
 */
allclose(input: Operand, other: Operand | allclose$0Options, rtol?: number | Tensor | null | allclose$0Options, atol?: number | Tensor | null | allclose$0Options, equalNan?: boolean | null | allclose$0Options, options?: allclose$0Options): boolean;
/**
 * Whether `isclose` holds everywhere.
 * @example torch.tensor([0.1 + 0.2]).allclose(torch.tensor([0.3])) // true
 */
allclose(named: allclose$0Options): boolean;

/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
median(input: Tensor | median$0Options, options?: median$0Options): Tensor;
/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
median(input: Tensor, dim: number | Tensor | median$1Options, keepdim?: boolean | null | median$1Options, options?: median$1Options): ValuesIndices;
/**
 * The middle element, or the lower of the middle two. Along a dimension, it gives `[values, indices]`.
 * @example torch.tensor([4, 1, 3, 2]).median() // 2
 */
median(named: median$1Options): ValuesIndices;

/**
 * The value below which a fraction `q` of the elements lie, along a dimension or over all. Several fractions
 * add a first dimension. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
 * @example torch.tensor([1, 2, 3, 4]).quantile([0.5, 1]) // [2.5, 4]
 */
quantile(input: Tensor, q: number | Tensor | readonly number[] | quantile$0Options, dim?: number | Tensor | null | quantile$0Options, keepdim?: boolean | null | quantile$0Options, interpolation?: "linear" | "lower" | "higher" | "nearest" | "midpoint" | null | quantile$0Options, options?: quantile$0Options): Tensor;
/**
 * The value below which a fraction `q` of the elements lie, along a dimension or over all. Several fractions
 * add a first dimension. `interpolation` is "linear", "lower", "higher", "nearest" or "midpoint".
 * @example torch.tensor([1, 2, 3, 4]).quantile([0.5, 1]) // [2.5, 4]
 */
quantile(named: quantile$0Options): Tensor;

/**
 * A copy in reverse order along some dimensions. For a view, use the slice `::-1`.
 * @example torch.tensor([[1, 2], [3, 4]]).flip(1) // [[2, 1], [4, 3]]
 */
flip(input: Tensor, ...dims: (number | Storage | readonly number[] | flip$0Options)[]): Tensor;
/**
 * A copy in reverse order along some dimensions. For a view, use the slice `::-1`.
 * @example torch.tensor([[1, 2], [3, 4]]).flip(1) // [[2, 1], [4, 3]]
 */
flip(named: flip$0Options): Tensor;

/**
 * A copy with the elements moved on along some dimensions, or along the flattened tensor. Those that fall off
 * the end come back at the start.
 * @example torch.arange(4).roll(1) // [3, 0, 1, 2]
 */
roll(input: Tensor, shifts: number | Storage | readonly number[] | roll$0Options, dims?: number | Storage | readonly number[] | null | roll$0Options, options?: roll$0Options): Tensor;
/**
 * A copy with the elements moved on along some dimensions, or along the flattened tensor. Those that fall off
 * the end come back at the start.
 * @example torch.arange(4).roll(1) // [3, 0, 1, 2]
 */
roll(named: roll$0Options): Tensor;

/**
 * Like `repeat`, but too few counts apply to the last dimensions.
 * @example torch.tensor([[1], [2]]).tile(2) // [[1, 1], [2, 2]]
 */
tile(input: Tensor, ...dims: (number | Storage | readonly number[] | tile$0Options)[]): Tensor;
/**
 * Like `repeat`, but too few counts apply to the last dimensions.
 * @example torch.tensor([[1], [2]]).tile(2) // [[1, 1], [2, 2]]
 */
tile(named: tile$0Options): Tensor;

/**
 * A copy with each element, or each position along `dim`, repeated in place: by one count, or by a count for
 * each.
 * @example torch.tensor([1, 2]).repeatInterleave(2) // [1, 1, 2, 2]
 * @example torch.tensor([1, 2]).repeatInterleave(torch.LongTensor([3, 1])) // [1, 1, 1, 2]
 */
repeatInterleave(input: Tensor, repeats: Operand | repeatInterleave$0Options, dim?: number | Tensor | null | repeatInterleave$0Options, outputSize?: number | Tensor | null | repeatInterleave$0Options, options?: repeatInterleave$0Options): Tensor;
/**
 * A copy with each element, or each position along `dim`, repeated in place: by one count, or by a count for
 * each.
 * @example torch.tensor([1, 2]).repeatInterleave(2) // [1, 1, 2, 2]
 * @example torch.tensor([1, 2]).repeatInterleave(torch.LongTensor([3, 1])) // [1, 1, 1, 2]
 */
repeatInterleave(named: repeatInterleave$0Options): Tensor;

/**
 * For some vectors, a view of each that gives its coordinate at every point of their grid. With `indexing`
 * "xy", the first two dimensions are swapped.
 * @example torch.meshgrid(torch.tensor([1, 2]), torch.tensor([3, 4])) // [[[1, 1], [2, 2]], [[3, 4], [3, 4]]]
 */
meshgrid(...tensors: (Tensor | readonly Tensor[] | "ij" | "xy" | null | meshgrid$0Options)[]): Tensor[];

/**
 * The same elements in another shape, of which one size may be -1. A view where possible, and otherwise a
 * copy.
 * @example torch.arange(4).reshape(-1, 2) // [[0, 1], [2, 3]]
 */
reshape(input: Tensor, ...shape: (number | Storage | readonly number[] | reshape$0Options)[]): Tensor;
/**
 * The same elements in another shape, of which one size may be -1. A view where possible, and otherwise a
 * copy.
 * @example torch.arange(4).reshape(-1, 2) // [[0, 1], [2, 3]]
 */
reshape(named: reshape$0Options): Tensor;

/**
 * Joins the dimensions from `startDim` to `endDim` into one.
 * @example torch.zeros(2, 3, 4).flatten(1).shape // [2, 12]
 */
flatten(input: Tensor | flatten$0Options, startDim?: number | Tensor | null | flatten$0Options, endDim?: number | Tensor | null | flatten$0Options, options?: flatten$0Options): Tensor;

/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
unflatten(input: Tensor, dim: number | Tensor, sizes: number | Storage | readonly number[] | unflatten$0Options, options?: unflatten$0Options): Tensor;
/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
unflatten(named: unflatten$0Options): Tensor;
/**
 * Splits one dimension into several, of which one size may be -1.
 * @example torch.zeros(2, 12).unflatten(1, [3, -1]).shape // [2, 3, 4]
 */
unflatten(input: Tensor, named: unflatten$0Options): Tensor;

/**
 * A view without the dimensions of size 1: all of them, or those among `dim`.
 * @example torch.zeros(1, 3, 1).squeeze().shape // [3]
 */
squeeze(input: Tensor | squeeze$0Options, dim?: number | Storage | readonly number[] | null | squeeze$0Options, options?: squeeze$0Options): Tensor;

/**
 * A view with a new dimension of size 1.
 * @example torch.zeros(3).unsqueeze(-1).shape // [3, 1]
 */
unsqueeze(input: Tensor, dim: number | Tensor | unsqueeze$0Options, options?: unsqueeze$0Options): Tensor;
/**
 * A view with a new dimension of size 1.
 * @example torch.zeros(3).unsqueeze(-1).shape // [3, 1]
 */
unsqueeze(named: unsqueeze$0Options): Tensor;

/**
 * Each element rounded down.
 * @example torch.tensor([-1.5, 1.5]).floor() // [-2, 1]
 */
floor(input: Tensor | floor$0Options, options?: floor$0Options): Tensor;

/**
 * Each element rounded up.
 * @example torch.tensor([-1.5, 1.5]).ceil() // [-1, 2]
 */
ceil(input: Tensor | ceil$0Options, options?: ceil$0Options): Tensor;

/**
 * Each element rounded toward zero.
 * @example torch.tensor([-1.5, 1.5]).trunc() // [-1, 1]
 */
trunc(input: Tensor | trunc$0Options, options?: trunc$0Options): Tensor;

/**
 * Each element rounded to a number of decimals, which may be negative. A half goes to the even neighbour.
 * @example torch.tensor([0.5, 1.5, 2.5]).round() // [0, 2, 2]
 * @example torch.tensor([3.14159]).round({ decimals: 2 }) // [3.14]
 */
round(input: Tensor | round$0Options, decimals?: number | Tensor | null | round$0Options, options?: round$0Options): Tensor;

/**
 * What `trunc` cuts off.
 * @example torch.tensor([-1.25, 2.5]).frac() // [-0.25, 0.5]
 */
frac(input: Tensor | frac$0Options, options?: frac$0Options): Tensor;

/**
 * -1, 0 or 1. NaN gives 0.
 * @example torch.tensor([-3, 0, 2]).sign() // [-1, 0, 1]
 */
sign(input: Tensor | sign$0Options, options?: sign$0Options): Tensor;

/**
 * Each element brought within `min` and `max`, one of which may be left out. NaN stays NaN.
 * @example torch.tensor([-5, 0.5, 5]).clamp(0, 1) // [0, 0.5, 1]
 * @example torch.tensor([-5, 5]).clamp({ max: 0 }) // [-5, 0]
 */
clamp(input: Tensor | clamp$0Options, min?: Operand | null | clamp$0Options, max?: Operand | null | clamp$0Options, options?: clamp$0Options): Tensor;

/**
 * Each element, raised to `min` where it is lower.
 * @example torch.tensor([-5, 5]).clampMin(0) // [0, 5]
 */
clampMin(input: Tensor, min: Operand | clampMin$0Options, options?: clampMin$0Options): Tensor;
/**
 * Each element, raised to `min` where it is lower.
 * @example torch.tensor([-5, 5]).clampMin(0) // [0, 5]
 */
clampMin(named: clampMin$0Options): Tensor;

/**
 * Each element, lowered to `max` where it is higher.
 * @example torch.tensor([-5, 5]).clampMax(0) // [-5, 0]
 */
clampMax(input: Tensor, max: Operand | clampMax$0Options, options?: clampMax$0Options): Tensor;
/**
 * Each element, lowered to `max` where it is higher.
 * @example torch.tensor([-5, 5]).clampMax(0) // [-5, 0]
 */
clampMax(named: clampMax$0Options): Tensor;

/**
 * Replaces NaN with `nan` (0), and the infinities with `posinf` and `neginf` (the type's extreme numbers).
 * @example torch.tensor([NaN, Infinity, 1]).nanToNum({ posinf: 99 }) // [0, 99, 1]
 */
nanToNum(input: Tensor | nanToNum$0Options, nan?: number | Tensor | null | nanToNum$0Options, posinf?: number | Tensor | null | nanToNum$0Options, neginf?: number | Tensor | null | nanToNum$0Options, options?: nanToNum$0Options): Tensor;

/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
cumsum(input: Tensor, dim: number | Tensor | cumsum$0Options, dtype?: DType | null | cumsum$0Options, options?: cumsum$0Options): Tensor;
/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
cumsum(named: cumsum$0Options): Tensor;

/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
cumprod(input: Tensor, dim: number | Tensor | cumprod$0Options, dtype?: DType | null | cumprod$0Options, options?: cumprod$0Options): Tensor;
/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
cumprod(named: cumprod$0Options): Tensor;

/**
 * The largest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([1, 3, 2]).cummax(0).values // [1, 3, 3]
 */
cummax(input: Tensor, dim: number | Tensor | cummax$0Options, options?: cummax$0Options): ValuesIndices;
/**
 * The largest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([1, 3, 2]).cummax(0).values // [1, 3, 3]
 */
cummax(named: cummax$0Options): ValuesIndices;

/**
 * The smallest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([3, 1, 2]).cummin(0).indices // [0, 1, 1]
 */
cummin(input: Tensor, dim: number | Tensor | cummin$0Options, options?: cummin$0Options): ValuesIndices;
/**
 * The smallest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([3, 1, 2]).cummin(0).indices // [0, 1, 1]
 */
cummin(named: cummin$0Options): ValuesIndices;

/**
 * The differences between neighbours along a dimension, taken `n` times, after joining on `prepend` and
 * `append`.
 * @example torch.tensor([1, 4, 9, 16]).diff() // [3, 5, 7]
 */
diff(input: Tensor | diff$0Options, n?: number | Tensor | null | diff$0Options, dim?: number | Tensor | null | diff$0Options, prepend?: Tensor | null | diff$0Options, append?: Tensor | null | diff$0Options, options?: diff$0Options): Tensor;

/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, dim: number | Tensor, index: Tensor, src: Tensor | scatter$0Options, reduce?: "add" | "multiply" | null | scatter$0Options, options?: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, dim: number | Tensor, named: scatter$0Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, dim: number | Tensor, index: Tensor, value: Operand | scatter$1Options, reduce?: "add" | "multiply" | null | scatter$1Options, options?: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(named: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, named: scatter$1Options): Tensor;
/**
 * The reverse of `gather`: puts each element of `src`, or one value, at its index along `dim`. Where an index
 * repeats, the last wins, unless `reduce` is "add" or "multiply".
 * @example torch.zeros(2, 3).scatter(1, torch.LongTensor([[2], [0]]), 1) // [[0, 0, 1], [1, 0, 0]]
 */
scatter(input: Tensor, dim: number | Tensor, named: scatter$1Options): Tensor;

/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(input: Tensor, dim: number | Tensor, index: Tensor, src: Tensor | scatterAdd$0Options, options?: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(named: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(input: Tensor, named: scatterAdd$0Options): Tensor;
/**
 * Like `scatter`, but adds.
 * @example torch.zeros(2).scatterAdd(0, torch.LongTensor([0, 0, 1]), torch.tensor([1, 2, 5])) // [3, 5]
 */
scatterAdd(input: Tensor, dim: number | Tensor, named: scatterAdd$0Options): Tensor;

/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(input: Tensor, dim: number | Tensor, index: Tensor, source: Tensor | indexAdd$0Options, alpha?: Operand | null | indexAdd$0Options, options?: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(named: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(input: Tensor, named: indexAdd$0Options): Tensor;
/**
 * Adds `alpha` times each slice of `source` to the slice at its index along `dim`.
 * @example torch.zeros(3).indexAdd(0, torch.LongTensor([2, 2]), torch.tensor([1, 5])) // [0, 0, 6]
 */
indexAdd(input: Tensor, dim: number | Tensor, named: indexAdd$0Options): Tensor;

/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(input: Tensor, dim: number | Tensor, index: Tensor, source: Tensor | indexCopy$0Options, options?: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(named: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(input: Tensor, named: indexCopy$0Options): Tensor;
/**
 * Puts each slice of `source` at its index along `dim`.
 * @example torch.zeros(3).indexCopy(0, torch.LongTensor([2, 0]), torch.tensor([1, 5])) // [5, 0, 1]
 */
indexCopy(input: Tensor, dim: number | Tensor, named: indexCopy$0Options): Tensor;

/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(input: Tensor, dim: number | Tensor, index: Tensor, value: Operand | indexFill$0Options, options?: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(named: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(input: Tensor, named: indexFill$0Options): Tensor;
/**
 * Fills the slices at some indices along `dim` with one value.
 * @example torch.zeros(3).indexFill(0, torch.LongTensor([0, -1]), 7) // [7, 0, 7]
 */
indexFill(input: Tensor, dim: number | Tensor, named: indexFill$0Options): Tensor;

/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill(input: Tensor, mask: Tensor | boolean, value: Operand | maskedFill$0Options, options?: maskedFill$0Options): Tensor;
/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill(named: maskedFill$0Options): Tensor;
/**
 * Puts one value wherever a mask is true. The two broadcast.
 * @example const x = torch.tensor([1, 5]); x.maskedFill(x > 3, 0) // [1, 0]
 */
maskedFill(input: Tensor, named: maskedFill$0Options): Tensor;

/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter(input: Tensor, mask: Tensor | boolean, source: Tensor | maskedScatter$0Options, options?: maskedScatter$0Options): Tensor;
/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter(named: maskedScatter$0Options): Tensor;
/**
 * Puts the elements of `source`, in row-major order, wherever a mask is true.
 * @example torch.zeros(3).maskedScatter(torch.tensor([true, false, true]), torch.tensor([7, 8])) // [7, 0, 8]
 */
maskedScatter(input: Tensor, named: maskedScatter$0Options): Tensor;

/**
 * The numbers from `start` (0 if left out) up to but not including `end`. Whole numbers give int64, unless one is
 * written with a point.
 * @example torch.arange(1, 7, 2) // [1, 3, 5]
 */
arange(start: Operand, end: Operand | arange$0Options, step?: Operand | null | arange$0Options, dtype?: DType | null | arange$0Options, device?: string | number | null | arange$0Options, requiresGrad?: boolean | null | arange$0Options, options?: arange$0Options): Tensor;
/**
 * The numbers from `start` (0 if left out) up to but not including `end`. Whole numbers give int64, unless one is
 * written with a point.
 * @example torch.arange(1, 7, 2) // [1, 3, 5]
 */
arange(named: arange$0Options): Tensor;
/**
 * The numbers from `start` (0 if left out) up to but not including `end`. Whole numbers give int64, unless one is
 * written with a point.
 * @example torch.arange(1, 7, 2) // [1, 3, 5]
 */
arange(end: Operand | arange$1Options, step?: Operand | null | arange$1Options, dtype?: DType | null | arange$1Options, device?: string | number | null | arange$1Options, requiresGrad?: boolean | null | arange$1Options, options?: arange$1Options): Tensor;

/**
 * `steps` evenly spaced numbers from `start` to `end`, both included.
 * @example torch.linspace(0, 1, 3) // [0, 0.5, 1]
 */
linspace(start: number | Tensor, end: number | Tensor, steps: number | Tensor | linspace$0Options, dtype?: DType | null | linspace$0Options, device?: string | number | null | linspace$0Options, requiresGrad?: boolean | null | linspace$0Options, options?: linspace$0Options): Tensor;
/**
 * `steps` evenly spaced numbers from `start` to `end`, both included.
 * @example torch.linspace(0, 1, 3) // [0, 0.5, 1]
 */
linspace(named: linspace$0Options): Tensor;
/**
 * `steps` evenly spaced numbers from `start` to `end`, both included.
 * @example torch.linspace(0, 1, 3) // [0, 0.5, 1]
 */
linspace(start: number | Tensor, named: linspace$0Options): Tensor;

/**
 * `base` (10) to the power of each number that `linspace` gives.
 * @example torch.logspace(0, 2, 3) // [1, 10, 100]
 */
logspace(start: number | Tensor, end: number | Tensor, steps: number | Tensor | logspace$0Options, base?: number | Tensor | null | logspace$0Options, dtype?: DType | null | logspace$0Options, device?: string | number | null | logspace$0Options, requiresGrad?: boolean | null | logspace$0Options, options?: logspace$0Options): Tensor;
/**
 * `base` (10) to the power of each number that `linspace` gives.
 * @example torch.logspace(0, 2, 3) // [1, 10, 100]
 */
logspace(named: logspace$0Options): Tensor;
/**
 * `base` (10) to the power of each number that `linspace` gives.
 * @example torch.logspace(0, 2, 3) // [1, 10, 100]
 */
logspace(start: number | Tensor, named: logspace$0Options): Tensor;

/**
 * `exp(x)`, scaled so that it adds up to 1 along a dimension. It does not overflow. The input is first converted to `dtype`.
 * @example torch.tensor([1000, 1000, -Infinity]).softmax(0) // [0.5, 0.5, 0]
 */
softmax(input: Tensor, dim: number | Tensor | softmax$0Options, dtype?: DType | null | softmax$0Options, options?: softmax$0Options): Tensor;
/**
 * `exp(x)`, scaled so that it adds up to 1 along a dimension. It does not overflow. The input is first converted to `dtype`.
 * @example torch.tensor([1000, 1000, -Infinity]).softmax(0) // [0.5, 0.5, 0]
 */
softmax(named: softmax$0Options): Tensor;

/**
 * The logarithm of `softmax`, which stays finite where that rounds to 0.
 * @example torch.tensor([0, -1000]).logSoftmax(0) // [0, -1000]
 */
logSoftmax(input: Tensor, dim: number | Tensor | logSoftmax$0Options, dtype?: DType | null | logSoftmax$0Options, options?: logSoftmax$0Options): Tensor;
/**
 * The logarithm of `softmax`, which stays finite where that rounds to 0.
 * @example torch.tensor([0, -1000]).logSoftmax(0) // [0, -1000]
 */
logSoftmax(named: logSoftmax$0Options): Tensor;

/**
 * The indices that sort the elements along a dimension.
 * @example torch.tensor([30, 10, 20]).argsort() // [1, 2, 0]
 */
argsort(input: Tensor | argsort$0Options, dim?: number | Tensor | null | argsort$0Options, descending?: boolean | null | argsort$0Options, stable?: boolean | null | argsort$0Options, options?: argsort$0Options): Tensor;

/**
 * The elements in order along a dimension, as `[values, indices]`.
 * @example torch.tensor([30, 10, 20]).sort({ descending: true }) // [[30, 20, 10], [0, 2, 1]]
 */
sort(input: Tensor | sort$0Options, dim?: number | Tensor | null | sort$0Options, descending?: boolean | null | sort$0Options, stable?: boolean | null | sort$0Options, options?: sort$0Options): ValuesIndices;

/**
 * The `k` largest or smallest elements along a dimension, in order, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).topk(2).values // [9, 5]
 */
topk(input: Tensor, k: number | Tensor | topk$0Options, dim?: number | Tensor | null | topk$0Options, largest?: boolean | null | topk$0Options, sorted?: boolean | null | topk$0Options, options?: topk$0Options): ValuesIndices;
/**
 * The `k` largest or smallest elements along a dimension, in order, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).topk(2).values // [9, 5]
 */
topk(named: topk$0Options): ValuesIndices;

/**
 * The `k`th smallest element along a dimension, counting from 1, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).kthvalue(2) // [5, 2]
 */
kthvalue(input: Tensor, k: number | Tensor | kthvalue$0Options, dim?: number | Tensor | null | kthvalue$0Options, keepdim?: boolean | null | kthvalue$0Options, options?: kthvalue$0Options): ValuesIndices;
/**
 * The `k`th smallest element along a dimension, counting from 1, as `[values, indices]`.
 * @example torch.tensor([1, 9, 5]).kthvalue(2) // [5, 2]
 */
kthvalue(named: kthvalue$0Options): ValuesIndices;

/**
 * Where each value would go in the last dimension of a sorted tensor: before its equals, or with `right`
 * after them. `sorter` gives the indices that sort an unsorted one.
 * @example torch.searchsorted(torch.tensor([1, 3, 5]), torch.tensor([3, 4])) // [1, 2]
 */
searchsorted(sortedSequence: Tensor, values: Operand | searchsorted$0Options, outInt32?: boolean | null | searchsorted$0Options, right?: boolean | null | searchsorted$0Options, side?: "left" | "right" | null | searchsorted$0Options, sorter?: Tensor | null | searchsorted$0Options, options?: searchsorted$0Options): Tensor;
/**
 * Where each value would go in the last dimension of a sorted tensor: before its equals, or with `right`
 * after them. `sorter` gives the indices that sort an unsorted one.
 * @example torch.searchsorted(torch.tensor([1, 3, 5]), torch.tensor([3, 4])) // [1, 2]
 */
searchsorted(named: searchsorted$0Options): Tensor;

/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
var(input: Tensor | var$0Options, dim?: number | Storage | readonly number[] | null | var$0Options, unbiased?: boolean | null | var$0Options, keepdim?: boolean | null | var$0Options, correction?: number | Tensor | null | var$0Options, options?: var$0Options): Tensor;
/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
var(input: Tensor, unbiased: boolean | var$1Options, options?: var$1Options): Tensor;
/**
 * The variance over some dimensions, or over all. The sum of squares is divided by the count less
 * `correction`, which is 1 unless `unbiased` is false.
 * @example torch.tensor([1e9 + 1, 1e9 + 2, 1e9 + 3]).var() // 1
 */
var(named: var$1Options): Tensor;

/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
std(input: Tensor | std$0Options, dim?: number | Storage | readonly number[] | null | std$0Options, unbiased?: boolean | null | std$0Options, keepdim?: boolean | null | std$0Options, correction?: number | Tensor | null | std$0Options, options?: std$0Options): Tensor;
/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
std(input: Tensor, unbiased: boolean | std$1Options, options?: std$1Options): Tensor;
/**
 * The standard deviation, which is the square root of `var`.
 * @example torch.tensor([1, 3]).std({ correction: 0 }) // 1
 */
std(named: std$1Options): Tensor;

/**
 * The covariance matrix of the rows, each of which is a variable. `fweights` counts each observation, and
 * `aweights` weighs it.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).cov() // [[1, -2], [-2, 4]]
 */
cov(input: Tensor | cov$0Options, correction?: number | Tensor | null | cov$0Options, fweights?: Tensor | null | cov$0Options, aweights?: Tensor | null | cov$0Options, options?: cov$0Options): Tensor;

/**
 * Pearson's correlation between each pair of rows.
 * @example torch.tensor([[1, 2, 3], [6, 4, 2]]).corrcoef() // [[1, -1], [-1, 1]]
 */
corrcoef(input: Tensor | corrcoef$0Options, options?: corrcoef$0Options): Tensor;

/**
 * The sum over some dimensions, or over all. Integers give int64. With `dtype`, elements are converted first.
 * @example torch.tensor([[1, 5], [7, 3]]).sum(1, true) // [[6], [10]]
 */
sum(input: Tensor | sum$0Options, dim?: number | Storage | readonly number[] | null | sum$0Options, keepdim?: boolean | null | sum$0Options, dtype?: DType | null | sum$0Options, options?: sum$0Options): Tensor;

/**
 * The mean over some dimensions, or over all. Integers give the default floating type.
 * @example torch.tensor([[1, 5], [7, 3]]).mean({ dim: 0 }) // [4, 4]
 */
mean(input: Tensor | mean$0Options, dim?: number | Storage | readonly number[] | null | mean$0Options, keepdim?: boolean | null | mean$0Options, dtype?: DType | null | mean$0Options, options?: mean$0Options): Tensor;

/**
 * The product over some dimensions, or over all. Integers give int64.
 * @example torch.tensor([2, 3, 4]).prod() // 24
 */
prod(input: Tensor | prod$0Options, dim?: number | Storage | readonly number[] | null | prod$0Options, keepdim?: boolean | null | prod$0Options, dtype?: DType | null | prod$0Options, options?: prod$0Options): Tensor;

/**
 * How many elements are not zero, over some dimensions or all.
 * @example torch.tensor([0, 5, NaN]).countNonzero() // 2
 */
countNonzero(input: Tensor | countNonzero$0Options, dim?: number | Storage | readonly number[] | null | countNonzero$0Options, options?: countNonzero$0Options): Tensor;

/**
 * The sum of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nansum() // 3
 */
nansum(input: Tensor | nansum$0Options, dim?: number | Storage | readonly number[] | null | nansum$0Options, keepdim?: boolean | null | nansum$0Options, dtype?: DType | null | nansum$0Options, options?: nansum$0Options): Tensor;

/**
 * The mean of the elements that are not NaN.
 * @example torch.tensor([1, NaN, 2]).nanmean() // 1.5
 */
nanmean(input: Tensor | nanmean$0Options, dim?: number | Storage | readonly number[] | null | nanmean$0Options, keepdim?: boolean | null | nanmean$0Options, dtype?: DType | null | nanmean$0Options, options?: nanmean$0Options): Tensor;

/**
 * `log(sum(exp(x)))` over some dimensions, or over all, without overflow.
 * @example torch.tensor([1000, 1000]).logsumexp(0) // 1000.6931
 */
logsumexp(input: Tensor | logsumexp$0Options, dim?: number | Storage | readonly number[] | null | logsumexp$0Options, keepdim?: boolean | null | logsumexp$0Options, options?: logsumexp$0Options): Tensor;

/**
 * The sine of each element.
 * @example torch.tensor([0, Math.PI / 2]).sin() // [0, 1]
 */
sin(input: Tensor | sin$0Options, options?: sin$0Options): Tensor;

/**
 * The cosine of each element.
 * @example torch.tensor([0, Math.PI]).cos() // [1, -1]
 */
cos(input: Tensor | cos$0Options, options?: cos$0Options): Tensor;

/**
 * The tangent of each element.
 * @example torch.tensor([Math.PI / 4]).tan() // [1]
 */
tan(input: Tensor | tan$0Options, options?: tan$0Options): Tensor;

/**
 * The inverse sine.
 * @example torch.tensor([1, 2]).asin() // [1.5708, NaN]
 */
asin(input: Tensor | asin$0Options, options?: asin$0Options): Tensor;

/**
 * The inverse cosine.
 * @example torch.tensor([1, -1]).acos() // [0, 3.1416]
 */
acos(input: Tensor | acos$0Options, options?: acos$0Options): Tensor;

/**
 * The inverse tangent.
 * @example torch.tensor([1]).atan() // [0.7854]
 */
atan(input: Tensor | atan$0Options, options?: atan$0Options): Tensor;

/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
atan2(input: Operand, other: Operand | atan2$0Options, options?: atan2$0Options): Tensor;
/**
 * The angle of the point whose y is `input` and whose x is `other`.
 * @example torch.tensor([1]).atan2(-1) // [2.3562]
 */
atan2(named: atan2$0Options): Tensor;

/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
hypot(input: Operand, other: Operand | hypot$0Options, options?: hypot$0Options): Tensor;
/**
 * `sqrt(input ** 2 + other ** 2)`, without overflow.
 * @example torch.tensor([3]).hypot(4) // [5]
 */
hypot(named: hypot$0Options): Tensor;

/**
 * The hyperbolic sine.
 * @example torch.tensor([1]).sinh() // [1.1752]
 */
sinh(input: Tensor | sinh$0Options, options?: sinh$0Options): Tensor;

/**
 * The hyperbolic cosine.
 * @example torch.tensor([1]).cosh() // [1.5431]
 */
cosh(input: Tensor | cosh$0Options, options?: cosh$0Options): Tensor;

/**
 * The hyperbolic tangent.
 * @example torch.tensor([1, 100]).tanh() // [0.7616, 1]
 */
tanh(input: Tensor | tanh$0Options, options?: tanh$0Options): Tensor;

/**
 * The inverse hyperbolic sine.
 * @example torch.tensor([1]).asinh() // [0.8814]
 */
asinh(input: Tensor | asinh$0Options, options?: asinh$0Options): Tensor;

/**
 * The inverse hyperbolic cosine.
 * @example torch.tensor([1, 2]).acosh() // [0, 1.317]
 */
acosh(input: Tensor | acosh$0Options, options?: acosh$0Options): Tensor;

/**
 * The inverse hyperbolic tangent.
 * @example torch.tensor([0.5, 1]).atanh() // [0.5493, Infinity]
 */
atanh(input: Tensor | atanh$0Options, options?: atanh$0Options): Tensor;

/**
 * A view with the dimensions in another order.
 * @example torch.zeros(2, 3, 4).permute(2, 0, 1).shape // [4, 2, 3]
 */
permute(input: Tensor, ...dims: (number | Storage | readonly number[] | permute$0Options)[]): Tensor;
/**
 * A view with the dimensions in another order.
 * @example torch.zeros(2, 3, 4).permute(2, 0, 1).shape // [4, 2, 3]
 */
permute(named: permute$0Options): Tensor;

/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
transpose(input: Tensor, dim0: number | Tensor, dim1: number | Tensor | transpose$0Options, options?: transpose$0Options): Tensor;
/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
transpose(named: transpose$0Options): Tensor;
/**
 * A view with two dimensions swapped.
 * @example torch.zeros(2, 3, 4).transpose(0, 2).shape // [4, 3, 2]
 */
transpose(input: Tensor, named: transpose$0Options): Tensor;

/**
 * The transpose of a matrix, as a view. A vector stays as it is.
 * @example torch.tensor([[1, 2]]).t() // [[1], [2]]
 */
t(input: Tensor | t$0Options, options?: t$0Options): Tensor;

/**
 * A view expanded to a shape.
 * @example torch.tensor([1, 2]).broadcastTo([2, 2]) // [[1, 2], [1, 2]]
 */
broadcastTo(input: Tensor, ...size: (number | Storage | readonly number[] | broadcastTo$0Options)[]): Tensor;
/**
 * A view expanded to a shape.
 * @example torch.tensor([1, 2]).broadcastTo([2, 2]) // [[1, 2], [1, 2]]
 */
broadcastTo(named: broadcastTo$0Options): Tensor;

/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
select(input: Tensor, dim: number | Tensor, index: number | Tensor | select$0Options, options?: select$0Options): Tensor;
/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
select(named: select$0Options): Tensor;
/**
 * A view of one position along a dimension, without that dimension.
 * @example torch.tensor([[1, 2], [3, 4]]).select(1, 0) // [1, 3]
 */
select(input: Tensor, named: select$0Options): Tensor;

/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(input: Tensor, dim: number | Tensor, start: number | Tensor, length: number | Tensor | narrow$0Options, options?: narrow$0Options): Tensor;
/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(named: narrow$0Options): Tensor;
/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(input: Tensor, named: narrow$0Options): Tensor;
/**
 * A view of `length` positions along a dimension, from `start`.
 * @example torch.arange(5).narrow(0, 1, 2) // [1, 2]
 */
narrow(input: Tensor, dim: number | Tensor, named: narrow$0Options): Tensor;

/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
movedim(input: Tensor, source: number | Storage | readonly number[], destination: number | Storage | readonly number[] | movedim$0Options, options?: movedim$0Options): Tensor;
/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
movedim(named: movedim$0Options): Tensor;
/**
 * A view with some dimensions moved to new places, and the others in their order.
 * @example torch.zeros(2, 3, 4).movedim(0, -1).shape // [3, 4, 2]
 */
movedim(input: Tensor, named: movedim$0Options): Tensor;

/**
 * Indices drawn with chances in proportion to the weights in a vector, or in each row of a matrix.
 * @example torch.tensor([0, 5, 0]).multinomial(2, true) // [1, 1]
 */
multinomial(input: Tensor, numSamples: number | Tensor | multinomial$0Options, replacement?: boolean | null | multinomial$0Options, generator?: Generator | null | multinomial$0Options, options?: multinomial$0Options): Tensor;
/**
 * Indices drawn with chances in proportion to the weights in a vector, or in each row of a matrix.
 * @example torch.tensor([0, 5, 0]).multinomial(2, true) // [1, 1]
 */
multinomial(named: multinomial$0Options): Tensor;

/**
 * The table `[aliases, shares]` for `multinomialAlias`, from a vector of weights.
 * @example torch.multinomialAliasSetup(torch.tensor([1, 3])) // [[1, 1], [0.5, 1]]
 */
multinomialAliasSetup(probs: Tensor | multinomialAliasSetup$0Options, options?: multinomialAliasSetup$0Options): AliasesShares;

/**
 * Fills an int64 tensor with indices from 0, drawn with replacement, each in constant time.
 * @example torch.multinomialAlias(torch.LongTensor(2), torch.multinomialAliasSetup(torch.tensor([0, 1]))) // [1, 1]
 */
multinomialAlias(output: Tensor, state: readonly Tensor[] | multinomialAlias$0Options, generator?: Generator | null | multinomialAlias$0Options, options?: multinomialAlias$0Options): Tensor;
/**
 * Fills an int64 tensor with indices from 0, drawn with replacement, each in constant time.
 * @example torch.multinomialAlias(torch.LongTensor(2), torch.multinomialAliasSetup(torch.tensor([0, 1]))) // [1, 1]
 */
multinomialAlias(named: multinomialAlias$0Options): Tensor;

/**
 * Random numbers spread evenly over [0, 1).
 * @example (torch.rand(2, 3) < 1).all() // true
 */
rand(...size: (number | Storage | readonly number[] | DType | null | Generator | null | string | number | null | boolean | null | rand$0Options)[]): Tensor;

/**
 * Random numbers from the standard normal distribution.
 * @example torch.randn(100000).std().round() // 1
 */
randn(...size: (number | Storage | readonly number[] | DType | null | Generator | null | string | number | null | boolean | null | randn$0Options)[]): Tensor;

/**
 * `rand` with the shape and type of another tensor.
 * @example torch.randLike(torch.FloatTensor(2)).dtype // "float32"
 */
randLike(input: Tensor | randLike$0Options, dtype?: DType | null | randLike$0Options, generator?: Generator | null | randLike$0Options, device?: string | number | null | randLike$0Options, requiresGrad?: boolean | null | randLike$0Options, options?: randLike$0Options): Tensor;

/**
 * `randn` with the shape and type of another tensor.
 * @example torch.randnLike(torch.zeros(2, 3)).shape // [2, 3]
 */
randnLike(input: Tensor | randnLike$0Options, dtype?: DType | null | randnLike$0Options, generator?: Generator | null | randnLike$0Options, device?: string | number | null | randnLike$0Options, requiresGrad?: boolean | null | randnLike$0Options, options?: randnLike$0Options): Tensor;

/**
 * Normal numbers with a mean and a standard deviation, each a number or a tensor. Two numbers need a `size`.
 * @example torch.normal(torch.tensor([0, 100]), 0.001).round().abs() // [0, 100]
 * @example torch.normal(0, 1, [2, 3]).shape // [2, 3]
 */
normal(mean?: Operand | null | normal$0Options, std?: Operand | null | normal$0Options, size?: number | Storage | readonly number[] | null | normal$0Options, dtype?: DType | null | normal$0Options, generator?: Generator | null | normal$0Options, device?: string | number | null | normal$0Options, requiresGrad?: boolean | null | normal$0Options, options?: normal$0Options): Tensor;

/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
randint(low: number | bigint | Tensor, high: number | bigint | Tensor, size: number | Storage | readonly number[] | randint$0Options, dtype?: DType | null | randint$0Options, generator?: Generator | null | randint$0Options, device?: string | number | null | randint$0Options, requiresGrad?: boolean | null | randint$0Options, options?: randint$0Options): Tensor;
/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
randint(named: randint$0Options): Tensor;
/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
randint(low: number | bigint | Tensor, named: randint$0Options): Tensor;
/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
randint(high: number | bigint | Tensor, size: readonly number[] | randint$1Options, dtype?: DType | null | randint$1Options, generator?: Generator | null | randint$1Options, device?: string | number | null | randint$1Options, requiresGrad?: boolean | null | randint$1Options, options?: randint$1Options): Tensor;
/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
randint(named: randint$1Options): Tensor;

/**
 * The numbers from 0 to `n - 1` in random order.
 * @example torch.randperm(3).sort().values // [0, 1, 2]
 */
randperm(n: number | Tensor | randperm$0Options, dtype?: DType | null | randperm$0Options, generator?: Generator | null | randperm$0Options, device?: string | number | null | randperm$0Options, requiresGrad?: boolean | null | randperm$0Options, options?: randperm$0Options): Tensor;

/**
 * 1 with the probability in each element, and otherwise 0. With `p`, the tensor gives only the shape and
 * type.
 * @example torch.tensor([0, 1]).bernoulli() // [0, 1]
 */
bernoulli(input: Tensor | bernoulli$0Options, p?: number | Tensor | null | bernoulli$0Options, generator?: Generator | null | bernoulli$0Options, options?: bernoulli$0Options): Tensor;
/** Decompositions, solvers and norms. */
linalg: Linalg;
/** Backward passes, custom functions and gradient checks. */
autograd: Autograd;
/** Layers, losses and the functions behind them. */
nn: Nn; }
interface addmm$0Options extends Out { input?: Tensor; mat1?: Tensor; mat2?: Tensor; beta?: Operand | null; alpha?: Operand | null; }
interface addmv$0Options extends Out { input?: Tensor; mat?: Tensor; vec?: Tensor; beta?: Operand | null; alpha?: Operand | null; }
interface addr$0Options extends Out { input?: Tensor; vec1?: Tensor; vec2?: Tensor; beta?: Operand | null; alpha?: Operand | null; }
interface baddbmm$0Options extends Out { input?: Tensor; batch1?: Tensor; batch2?: Tensor; beta?: Operand | null; alpha?: Operand | null; }
interface addbmm$0Options extends Out { input?: Tensor; batch1?: Tensor; batch2?: Tensor; beta?: Operand | null; alpha?: Operand | null; }
interface choleskySolve$0Options extends Out { input?: Tensor; input2?: Tensor; upper?: boolean | null; }
interface choleskyInverse$0Options extends Out { input?: Tensor; upper?: boolean | null; }
interface pstrf$0Options extends Out { input?: Tensor; uplo?: "U" | "L" | null; }
interface einsum$0Options extends Out { equation?: string; operands?: readonly Tensor[]; }
interface einsum$1Options extends Out { operands?: readonly (Tensor | Sublist)[]; }
interface tensordot$0Options extends Out { a?: Tensor; b?: Tensor; dims?: Tensor | Pairing | null; }
interface conv2$0Options extends Out { input?: Tensor; kernel?: Tensor; mode?: "V" | "F" | null; }
interface xcorr2$0Options extends Out { input?: Tensor; kernel?: Tensor; mode?: "V" | "F" | null; }
interface conv3$0Options extends Out { input?: Tensor; kernel?: Tensor; mode?: "V" | "F" | null; }
interface xcorr3$0Options extends Out { input?: Tensor; kernel?: Tensor; mode?: "V" | "F" | null; }
interface norm$0Options extends Out { input?: Tensor; p?: Tensor | Order | null; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface dist$0Options extends Out { input?: Tensor; other?: Tensor; p?: number | Tensor | null; }
interface renorm$0Options extends Out { input?: Tensor; p?: number | Tensor; dim?: number | Tensor; maxnorm?: number | Tensor; }
interface cdist$0Options extends Out { x1?: Tensor; x2?: Tensor; p?: number | Tensor | null; computeMode?: "use_mm_for_euclid_dist_if_necessary" | "use_mm_for_euclid_dist" | "donot_use_mm_for_euclid_dist" | null; }
interface matmul$0Options extends Out { input?: Tensor; other?: Tensor; }
interface mm$0Options extends Out { input?: Tensor; mat2?: Tensor; }
interface mv$0Options extends Out { input?: Tensor; vec?: Tensor; }
interface bmm$0Options extends Out { input?: Tensor; mat2?: Tensor; }
interface dot$0Options extends Out { input?: Tensor; tensor?: Tensor; }
interface outer$0Options extends Out { input?: Tensor; vec2?: Tensor; }
interface trace$0Options extends Out { input?: Tensor; }
interface geqrf$0Options extends Out { input?: Tensor; }
interface ormqr$0Options extends Out { input?: Tensor; tau?: Tensor; other?: Tensor; left?: boolean | null; transpose?: boolean | null; }
interface inverse$0Options extends Out { input?: Tensor; }
interface pinverse$0Options extends Out { input?: Tensor; rcond?: number | Tensor | null; }
interface matrixPower$0Options extends Out { input?: Tensor; n?: number | Tensor; }
interface det$0Options extends Out { input?: Tensor; }
interface slogdet$0Options extends Out { input?: Tensor; }
interface logdet$0Options extends Out { input?: Tensor; }
interface cholesky$0Options extends Out { input?: Tensor; upper?: boolean | null; }
interface qr$0Options extends Out { input?: Tensor; some?: boolean | null; }
interface svd$0Options extends Out { input?: Tensor; some?: boolean | null; computeUv?: boolean | null; }
interface cross$0Options extends Out { input?: Tensor; other?: Tensor; dim?: number | Tensor | null; }
interface ger$0Options extends Out { input?: Tensor; vec2?: Tensor; }
interface backward$0Options extends Out { input?: Tensor; gradient?: Tensor | null; retainGraph?: boolean | null; createGraph?: boolean | null; inputs?: Tensor | readonly Tensor[] | null; }
interface add$0Options extends Out { input?: Operand; other?: Operand; alpha?: Operand | null; }
interface sub$0Options extends Out { input?: Operand; other?: Operand; alpha?: Operand | null; }
interface mul$0Options extends Out { input?: Operand; other?: Operand; }
interface pow$0Options extends Out { input?: Operand; exponent?: Operand; }
interface neg$0Options extends Out { input?: Tensor; }
interface abs$0Options extends Out { input?: Tensor; }
interface square$0Options extends Out { input?: Tensor; }
interface rsqrt$0Options extends Out { input?: Tensor; }
interface sqrt$0Options extends Out { input?: Tensor; }
interface relu$0Options extends Out { input?: Tensor; }
interface bitwiseAnd$0Options extends Out { input?: Operand; other?: Operand; }
interface bitwiseOr$0Options extends Out { input?: Operand; other?: Operand; }
interface bitwiseXor$0Options extends Out { input?: Operand; other?: Operand; }
interface bitwiseNot$0Options extends Out { input?: Tensor; }
interface bitwiseLeftShift$0Options extends Out { input?: Operand; other?: Operand; }
interface bitwiseRightShift$0Options extends Out { input?: Operand; other?: Operand; }
interface addcmul$0Options extends Out { input?: Tensor; tensor1?: Tensor; tensor2?: Tensor; value?: Operand | null; }
interface addcdiv$0Options extends Out { input?: Tensor; tensor1?: Tensor; tensor2?: Tensor; value?: Operand | null; }
interface lerp$0Options extends Out { input?: Operand; end?: Operand; weight?: Operand; }
interface where$0Options extends Out { condition?: Tensor; }
interface where$1Options extends Out { condition?: Tensor | boolean; input?: Operand; other?: Operand; }
interface apply_$0Options extends Out { input?: Tensor; callable?: { (...elements: number[]): any;
 }; }
interface map_$0Options extends Out { input?: Tensor; tensor?: Tensor; callable?: { (...elements: number[]): any;
 }; }
interface map2_$0Options extends Out { input?: Tensor; x?: Tensor; y?: Tensor; callable?: { (...elements: number[]): any;
 }; }
interface eq$0Options extends Out { input?: Operand; other?: Operand; }
interface ne$0Options extends Out { input?: Operand; other?: Operand; }
interface lt$0Options extends Out { input?: Operand; other?: Operand; }
interface le$0Options extends Out { input?: Operand; other?: Operand; }
interface gt$0Options extends Out { input?: Operand; other?: Operand; }
interface ge$0Options extends Out { input?: Operand; other?: Operand; }
interface maximum$0Options extends Out { input?: Operand; other?: Operand; }
interface minimum$0Options extends Out { input?: Operand; other?: Operand; }
interface isnan$0Options extends Out { input?: Tensor; }
interface isinf$0Options extends Out { input?: Tensor; }
interface isfinite$0Options extends Out { input?: Tensor; }
interface real$0Options extends Out { input?: Tensor; }
interface imag$0Options extends Out { input?: Tensor; }
interface complex$0Options extends Out { real?: Tensor; imag?: Tensor; }
interface clone$0Options extends Out { input?: Tensor; }
interface contiguous$0Options extends Out { input?: Tensor; }
interface to$0Options extends Out { input?: Tensor; other?: Tensor; copy?: boolean | null; }
interface to$1Options extends Out { input?: Tensor; dtype?: DType; copy?: boolean | null; }
interface to$2Options extends Out { input?: Tensor; device?: string | number; dtype?: DType | null; copy?: boolean | null; nonBlocking?: boolean | null; }
interface typeAs$0Options extends Out { input?: Tensor; other?: Tensor; }
interface type$0Options extends Out { input?: Tensor; }
interface type$1Options extends Out { input?: Tensor; dtype?: string | { dtype: DType; }; }
interface bool$0Options extends Out { input?: Tensor; }
interface byte$0Options extends Out { input?: Tensor; }
interface char$0Options extends Out { input?: Tensor; }
interface short$0Options extends Out { input?: Tensor; }
interface int$0Options extends Out { input?: Tensor; }
interface long$0Options extends Out { input?: Tensor; }
interface half$0Options extends Out { input?: Tensor; }
interface bfloat16$0Options extends Out { input?: Tensor; }
interface float$0Options extends Out { input?: Tensor; }
interface double$0Options extends Out { input?: Tensor; }
interface copy_$0Options extends Out { input?: Tensor; src?: Operand; }
interface fill_$0Options extends Out { input?: Tensor; value?: Operand; }
interface zero_$0Options extends Out { input?: Tensor; }
interface tensor$0Options extends Out { data?: TensorData; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface zeros$0Options extends Out { size?: number | Storage | readonly number[]; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface empty$0Options extends Out { size?: number | Storage | readonly number[]; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface ones$0Options extends Out { size?: number | Storage | readonly number[]; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface full$0Options extends Out { size?: number | Storage | readonly number[]; fillValue?: Operand; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface zerosLike$0Options extends Out { input?: Tensor; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface emptyLike$0Options extends Out { input?: Tensor; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface onesLike$0Options extends Out { input?: Tensor; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface fullLike$0Options extends Out { input?: Tensor; fillValue?: Operand; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface eye$0Options extends Out { n?: number | Tensor; m?: number | Tensor | null; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface cpu$0Options extends Out { input?: Tensor; }
interface cuda$0Options extends Out { input?: Tensor; device?: string | number | null; nonBlocking?: boolean | null; }
interface diagonal$0Options extends Out { input?: Tensor; offset?: number | Tensor | null; dim1?: number | Tensor | null; dim2?: number | Tensor | null; }
interface diagEmbed$0Options extends Out { input?: Tensor; offset?: number | Tensor | null; dim1?: number | Tensor | null; dim2?: number | Tensor | null; }
interface diag$0Options extends Out { input?: Tensor; diagonal?: number | Tensor | null; }
interface tril$0Options extends Out { input?: Tensor; diagonal?: number | Tensor | null; }
interface triu$0Options extends Out { input?: Tensor; diagonal?: number | Tensor | null; }
interface unique$0Options extends Out { input?: Tensor; sorted?: boolean | null; returnInverse?: boolean | null; returnCounts?: boolean | null; dim?: number | Tensor | null; }
interface mode$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; keepdim?: boolean | null; }
interface div$0Options extends Out { input?: Operand; other?: Operand; roundingMode?: "trunc" | "floor" | null; }
interface floorDivide$0Options extends Out { input?: Operand; other?: Operand; }
interface remainder$0Options extends Out { input?: Operand; other?: Operand; }
interface fmod$0Options extends Out { input?: Operand; other?: Operand; }
interface reciprocal$0Options extends Out { input?: Tensor; }
interface exp$0Options extends Out { input?: Tensor; }
interface exp2$0Options extends Out { input?: Tensor; }
interface expm1$0Options extends Out { input?: Tensor; }
interface log$0Options extends Out { input?: Tensor; }
interface log2$0Options extends Out { input?: Tensor; }
interface log10$0Options extends Out { input?: Tensor; }
interface log1p$0Options extends Out { input?: Tensor; }
interface logaddexp$0Options extends Out { input?: Operand; other?: Operand; }
interface sigmoid$0Options extends Out { input?: Tensor; }
interface erf$0Options extends Out { input?: Tensor; }
interface erfc$0Options extends Out { input?: Tensor; }
interface lgamma$0Options extends Out { input?: Tensor; }
interface amax$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; }
interface amin$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; }
interface argmax$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; keepdim?: boolean | null; }
interface argmin$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; keepdim?: boolean | null; }
interface max$0Options extends Out { input?: Tensor; other?: Tensor; }
interface max$1Options extends Out { input?: Tensor; }
interface max$2Options extends Out { input?: Tensor; dim?: number | Tensor; keepdim?: boolean | null; }
interface min$0Options extends Out { input?: Tensor; other?: Tensor; }
interface min$1Options extends Out { input?: Tensor; }
interface min$2Options extends Out { input?: Tensor; dim?: number | Tensor; keepdim?: boolean | null; }
interface gather$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; }
interface indexSelect$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; }
interface take$0Options extends Out { input?: Tensor; index?: Tensor; }
interface takeAlongDim$0Options extends Out { input?: Tensor; indices?: Tensor; dim?: number | Tensor | null; }
interface maskedSelect$0Options extends Out { input?: Tensor; mask?: Tensor | boolean; }
interface nonzero$0Options extends Out { input?: Tensor; asTuple?: boolean | null; }
interface bincount$0Options extends Out { input?: Tensor; weights?: Tensor | null; minlength?: number | Tensor | null; }
interface histc$0Options extends Out { input?: Tensor; bins?: number | Tensor | null; min?: number | Tensor | null; max?: number | Tensor | null; }
interface bhistc$0Options extends Out { input?: Tensor; bins?: number | Tensor | null; min?: number | Tensor | null; max?: number | Tensor | null; }
interface cat$0Options extends Out { tensors?: readonly Tensor[]; dim?: number | Tensor | null; }
interface stack$0Options extends Out { tensors?: readonly Tensor[]; dim?: number | Tensor | null; }
interface hstack$0Options extends Out { tensors?: readonly Tensor[]; }
interface vstack$0Options extends Out { tensors?: readonly Tensor[]; }
interface split$0Options extends Out { input?: Tensor; splitSize?: number | Tensor; dim?: number | Tensor | null; }
interface split$1Options extends Out { input?: Tensor; splitSize?: number | Storage | readonly number[]; dim?: number | Tensor | null; }
interface chunk$0Options extends Out { input?: Tensor; chunks?: number | Tensor; dim?: number | Tensor | null; }
interface unbind$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; }
interface storage$0Options extends Out { input?: Tensor; }
interface untypedStorage$0Options extends Out { input?: Tensor; }
interface dataPtr$0Options extends Out { input?: Tensor; }
interface numel$0Options extends Out { input?: Tensor; }
interface isSameSize$0Options extends Out { input?: Tensor; other?: Tensor; }
interface isSize$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; }
interface isSetTo$0Options extends Out { input?: Tensor; other?: Tensor; }
interface detach$0Options extends Out { input?: Tensor; }
interface asStrided$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[]; storageOffset?: number | Tensor | null; }
interface set_$0Options extends Out { input?: Tensor; source?: Tensor | Storage | null; storageOffset?: number | Tensor | null; size?: number | Storage | readonly number[] | null; stride?: number | Storage | readonly number[] | null; }
interface resize_$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; }
interface resizeAs_$0Options extends Out { input?: Tensor; other?: Tensor; }
interface asStrided_$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; stride?: number | Storage | readonly number[]; storageOffset?: number | Tensor | null; }
interface squeeze_$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; }
interface unsqueeze_$0Options extends Out { input?: Tensor; dim?: number | Tensor; }
interface transpose_$0Options extends Out { input?: Tensor; dim0?: number | Tensor; dim1?: number | Tensor; }
interface t_$0Options extends Out { input?: Tensor; }
interface logicalAnd$0Options extends Out { input?: Operand; other?: Operand; }
interface logicalOr$0Options extends Out { input?: Operand; other?: Operand; }
interface logicalXor$0Options extends Out { input?: Operand; other?: Operand; }
interface logicalNot$0Options extends Out { input?: Tensor; }
interface any$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; }
interface all$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; }
interface equal$0Options extends Out { input?: Tensor; other?: Tensor; }
interface isclose$0Options extends Out { input?: Operand; other?: Operand; rtol?: number | Tensor | null; atol?: number | Tensor | null; equalNan?: boolean | null; }
interface allclose$0Options extends Out { input?: Operand; other?: Operand; rtol?: number | Tensor | null; atol?: number | Tensor | null; equalNan?: boolean | null; }
interface median$0Options extends Out { input?: Tensor; }
interface median$1Options extends Out { input?: Tensor; dim?: number | Tensor; keepdim?: boolean | null; }
interface quantile$0Options extends Out { input?: Tensor; q?: number | Tensor | readonly number[]; dim?: number | Tensor | null; keepdim?: boolean | null; interpolation?: "linear" | "lower" | "higher" | "nearest" | "midpoint" | null; }
interface flip$0Options extends Out { input?: Tensor; dims?: number | Storage | readonly number[]; }
interface roll$0Options extends Out { input?: Tensor; shifts?: number | Storage | readonly number[]; dims?: number | Storage | readonly number[] | null; }
interface repeat$0Options extends Out { input?: Tensor; repeats?: number | Storage | readonly number[]; }
interface tile$0Options extends Out { input?: Tensor; dims?: number | Storage | readonly number[]; }
interface repeatInterleave$0Options extends Out { input?: Tensor; repeats?: Operand; dim?: number | Tensor | null; outputSize?: number | Tensor | null; }
interface meshgrid$0Options extends Out { tensors?: readonly Tensor[]; indexing?: "ij" | "xy" | null; }
interface reshape$0Options extends Out { input?: Tensor; shape?: number | Storage | readonly number[]; }
interface reshapeAs$0Options extends Out { input?: Tensor; other?: Tensor; }
interface view$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; }
interface view$1Options extends Out { input?: Tensor; dtype?: DType; }
interface viewAs$0Options extends Out { input?: Tensor; other?: Tensor; }
interface flatten$0Options extends Out { input?: Tensor; startDim?: number | Tensor | null; endDim?: number | Tensor | null; }
interface unflatten$0Options extends Out { input?: Tensor; dim?: number | Tensor; sizes?: number | Storage | readonly number[]; }
interface squeeze$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; }
interface unsqueeze$0Options extends Out { input?: Tensor; dim?: number | Tensor; }
interface floor$0Options extends Out { input?: Tensor; }
interface ceil$0Options extends Out { input?: Tensor; }
interface trunc$0Options extends Out { input?: Tensor; }
interface round$0Options extends Out { input?: Tensor; decimals?: number | Tensor | null; }
interface frac$0Options extends Out { input?: Tensor; }
interface sign$0Options extends Out { input?: Tensor; }
interface clamp$0Options extends Out { input?: Tensor; min?: Operand | null; max?: Operand | null; }
interface clampMin$0Options extends Out { input?: Tensor; min?: Operand; }
interface clampMax$0Options extends Out { input?: Tensor; max?: Operand; }
interface nanToNum$0Options extends Out { input?: Tensor; nan?: number | Tensor | null; posinf?: number | Tensor | null; neginf?: number | Tensor | null; }
interface cumsum$0Options extends Out { input?: Tensor; dim?: number | Tensor; dtype?: DType | null; }
interface cumprod$0Options extends Out { input?: Tensor; dim?: number | Tensor; dtype?: DType | null; }
interface cummax$0Options extends Out { input?: Tensor; dim?: number | Tensor; }
interface cummin$0Options extends Out { input?: Tensor; dim?: number | Tensor; }
interface diff$0Options extends Out { input?: Tensor; n?: number | Tensor | null; dim?: number | Tensor | null; prepend?: Tensor | null; append?: Tensor | null; }
interface scatter$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; src?: Tensor; reduce?: "add" | "multiply" | null; }
interface scatter$1Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; value?: Operand; reduce?: "add" | "multiply" | null; }
interface scatterAdd$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; src?: Tensor; }
interface indexAdd$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; source?: Tensor; alpha?: Operand | null; }
interface indexCopy$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; source?: Tensor; }
interface indexFill$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: Tensor; value?: Operand; }
interface maskedFill$0Options extends Out { input?: Tensor; mask?: Tensor | boolean; value?: Operand; }
interface maskedScatter$0Options extends Out { input?: Tensor; mask?: Tensor | boolean; source?: Tensor; }
interface arange$0Options extends Out { start?: Operand; end?: Operand; step?: Operand | null; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface arange$1Options extends Out { end?: Operand; step?: Operand | null; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface linspace$0Options extends Out { start?: number | Tensor; end?: number | Tensor; steps?: number | Tensor; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface logspace$0Options extends Out { start?: number | Tensor; end?: number | Tensor; steps?: number | Tensor; base?: number | Tensor | null; dtype?: DType | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface softmax$0Options extends Out { input?: Tensor; dim?: number | Tensor; dtype?: DType | null; }
interface logSoftmax$0Options extends Out { input?: Tensor; dim?: number | Tensor; dtype?: DType | null; }
interface argsort$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; descending?: boolean | null; stable?: boolean | null; }
interface sort$0Options extends Out { input?: Tensor; dim?: number | Tensor | null; descending?: boolean | null; stable?: boolean | null; }
interface topk$0Options extends Out { input?: Tensor; k?: number | Tensor; dim?: number | Tensor | null; largest?: boolean | null; sorted?: boolean | null; }
interface kthvalue$0Options extends Out { input?: Tensor; k?: number | Tensor; dim?: number | Tensor | null; keepdim?: boolean | null; }
interface searchsorted$0Options extends Out { sortedSequence?: Tensor; values?: Operand; outInt32?: boolean | null; right?: boolean | null; side?: "left" | "right" | null; sorter?: Tensor | null; }
interface var$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; unbiased?: boolean | null; keepdim?: boolean | null; correction?: number | Tensor | null; }
interface var$1Options extends Out { input?: Tensor; unbiased?: boolean; }
interface std$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; unbiased?: boolean | null; keepdim?: boolean | null; correction?: number | Tensor | null; }
interface std$1Options extends Out { input?: Tensor; unbiased?: boolean; }
interface cov$0Options extends Out { input?: Tensor; correction?: number | Tensor | null; fweights?: Tensor | null; aweights?: Tensor | null; }
interface corrcoef$0Options extends Out { input?: Tensor; }
interface sum$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface mean$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface prod$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface countNonzero$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; }
interface nansum$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface nanmean$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; dtype?: DType | null; }
interface logsumexp$0Options extends Out { input?: Tensor; dim?: number | Storage | readonly number[] | null; keepdim?: boolean | null; }
interface sin$0Options extends Out { input?: Tensor; }
interface cos$0Options extends Out { input?: Tensor; }
interface tan$0Options extends Out { input?: Tensor; }
interface asin$0Options extends Out { input?: Tensor; }
interface acos$0Options extends Out { input?: Tensor; }
interface atan$0Options extends Out { input?: Tensor; }
interface atan2$0Options extends Out { input?: Operand; other?: Operand; }
interface hypot$0Options extends Out { input?: Operand; other?: Operand; }
interface sinh$0Options extends Out { input?: Tensor; }
interface cosh$0Options extends Out { input?: Tensor; }
interface tanh$0Options extends Out { input?: Tensor; }
interface asinh$0Options extends Out { input?: Tensor; }
interface acosh$0Options extends Out { input?: Tensor; }
interface atanh$0Options extends Out { input?: Tensor; }
interface permute$0Options extends Out { input?: Tensor; dims?: number | Storage | readonly number[]; }
interface transpose$0Options extends Out { input?: Tensor; dim0?: number | Tensor; dim1?: number | Tensor; }
interface t$0Options extends Out { input?: Tensor; }
interface expand$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; }
interface expandAs$0Options extends Out { input?: Tensor; other?: Tensor; }
interface broadcastTo$0Options extends Out { input?: Tensor; size?: number | Storage | readonly number[]; }
interface select$0Options extends Out { input?: Tensor; dim?: number | Tensor; index?: number | Tensor; }
interface narrow$0Options extends Out { input?: Tensor; dim?: number | Tensor; start?: number | Tensor; length?: number | Tensor; }
interface movedim$0Options extends Out { input?: Tensor; source?: number | Storage | readonly number[]; destination?: number | Storage | readonly number[]; }
interface unfold$0Options extends Out { input?: Tensor; dimension?: number | Tensor; size?: number | Tensor; step?: number | Tensor; }
interface multinomial$0Options extends Out { input?: Tensor; numSamples?: number | Tensor; replacement?: boolean | null; generator?: Generator | null; }
interface multinomialAliasSetup$0Options extends Out { probs?: Tensor; }
interface multinomialAlias$0Options extends Out { output?: Tensor; state?: readonly Tensor[]; generator?: Generator | null; }
interface rand$0Options extends Out { size?: number | Storage | readonly number[]; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface randn$0Options extends Out { size?: number | Storage | readonly number[]; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface randLike$0Options extends Out { input?: Tensor; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface randnLike$0Options extends Out { input?: Tensor; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface normal$0Options extends Out { mean?: Operand | null; std?: Operand | null; size?: number | Storage | readonly number[] | null; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface normal_$0Options extends Out { input?: Tensor; mean?: number | Tensor | null; std?: number | Tensor | null; generator?: Generator | null; }
interface uniform_$0Options extends Out { input?: Tensor; from?: number | Tensor | null; to?: number | Tensor | null; generator?: Generator | null; }
interface logNormal_$0Options extends Out { input?: Tensor; mean?: number | Tensor | null; std?: number | Tensor | null; generator?: Generator | null; }
interface exponential_$0Options extends Out { input?: Tensor; lambd?: number | Tensor | null; generator?: Generator | null; }
interface cauchy_$0Options extends Out { input?: Tensor; median?: number | Tensor | null; sigma?: number | Tensor | null; generator?: Generator | null; }
interface randint$0Options extends Out { low?: number | bigint | Tensor; high?: number | bigint | Tensor; size?: number | Storage | readonly number[]; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface randint$1Options extends Out { high?: number | bigint | Tensor; size?: readonly number[]; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface random_$0Options extends Out { input?: Tensor; to?: number | bigint | Tensor; generator?: Generator | null; }
interface random_$1Options extends Out { input?: Tensor; from?: number | bigint | Tensor | null; to?: number | bigint | Tensor | null; generator?: Generator | null; }
interface randperm$0Options extends Out { n?: number | Tensor; dtype?: DType | null; generator?: Generator | null; device?: string | number | null; requiresGrad?: boolean | null; }
interface bernoulli$0Options extends Out { input?: Tensor; p?: number | Tensor | null; generator?: Generator | null; }
interface bernoulli_$0Options extends Out { input?: Tensor; p?: Operand | null; generator?: Generator | null; }
interface geometric_$0Options extends Out { input?: Tensor; p?: number | Tensor; generator?: Generator | null; }
type DType = "bool" | "uint8" | "int8" | "int16" | "int32" | "int64" | "uint16" | "uint32" | "uint64" | "float16" | "bfloat16" | "float32" | "float64" | "float8_e4m3fn" | "float8_e5m2" | "complex64" | "complex128";
type Operand = Tensor | Scalar;
type Scalar = number | bigint | boolean;
interface FactorPivots extends Array<Tensor> { factor: Tensor; pivots: Tensor; }
type Sublist = readonly (number | "...")[];
type Pairing = number | readonly Sizes[];
type Sizes = readonly number[];
type Order = number | "fro" | "nuc";
interface Storage { /**
   * The element type.
   * @example torch.FloatStorage(2).dtype // "float32"
   */
dtype: DType;
/**
   * The number of elements.
   * @example torch.FloatStorage(2).size() // 2
   */
size(): number;
/**
   * `storage[index]`, for use without the syntax.
   * @example torch.LongStorage([4, 5]).get(-1) // 5
   */
get(index: number): number;
/**
   * `storage[index] = value`, for use without the syntax.
   * @example torch.LongStorage(2).set(0, 7).tolist() // [7, 0]
   */
set(index: number, value: Value): this;
/**
   * Sets every element to one value.
   * @example torch.LongStorage(2).fill_(7).tolist() // [7, 7]
   */
fill_(value: Value): this;
/**
   * Overwrites the elements with those of another storage, of the same size and any type.
   * @example torch.IntStorage(1).copy_(torch.DoubleStorage([2.5])).tolist() // [2]
   */
copy_(source: Storage): this;
/**
   * Changes the number of elements. New ones are zero, and a tensor that is left out of bounds is an error to
   * use.
   * @example torch.LongStorage([1]).resize_(2).tolist() // [1, 0]
   */
resize_(count: number): this;
/**
   * The bytes of a Char or Byte storage as UTF-8 text. Given text, it resizes the storage to hold that.
   * @example torch.CharStorage().string("née").string() // "née"
   */
string(): string;
/**
   * The bytes of a Char or Byte storage as UTF-8 text. Given text, it resizes the storage to hold that.
   * @example torch.CharStorage().string("née").string() // "née"
   */
string(text: string): this;
/**
   * The elements as an array.
   * @example torch.tensor([[1], [2]]).storage().tolist() // [1, 2]
   */
tolist(): number[];
toString(): string;
toJSON(): number[];
[Symbol.iterator](): Iterator<number>; }
type Value = number | bigint | boolean;
interface ATau extends Array<Tensor> { a: Tensor; tau: Tensor; }
interface SignLogabsdet extends Array<Tensor> { sign: Tensor; logabsdet: Tensor; }
interface QR extends Array<Tensor> { Q: Tensor; R: Tensor; }
interface USV extends Array<Tensor> { U: Tensor; S: Tensor; V: Tensor; }
type TensorData = number | bigint | Tensor | Iterable<TensorData> | boolean;
interface ValuesIndices extends Omit<Tensor[], "values"> { values: Tensor; indices: Tensor; }
interface Generator { /**
   * Starts the stream that belongs to a seed.
   * @example const draw = () => torch.rand(2, { generator: torch.Generator().manualSeed(1) }); draw().equal(draw()) // true
   */
manualSeed(seed: number | bigint): this;
/**
   * Starts a stream from an unpredictable seed, and gives that seed.
   * @example const generator = torch.Generator(); generator.seed() === generator.initialSeed() // true
   */
seed(): number | bigint;
/**
   * The seed that the stream started from.
   * @example torch.Generator().manualSeed(7).initialSeed() // 7
   */
initialSeed(): number | bigint;
/**
   * The state as a uint8 tensor, which later releases read too.
   * @example torch.Generator().getState().shape // [17]
   */
getState(): Tensor;
/**
   * Goes back to a state that `getState` gave.
   * @example torch.Generator().setState(torch.Generator().manualSeed(7).getState()).initialSeed() // 7
   */
setState(state: Tensor): this; }
interface AliasesShares extends Array<Tensor> { aliases: Tensor; shares: Tensor; }
interface EigenvaluesEigenvectors extends Array<Tensor> { eigenvalues: Tensor; eigenvectors: Tensor; }
interface SolutionResidualsRankSingularValues extends Array<Tensor> { solution: Tensor; residuals: Tensor; rank: Tensor; singularValues: Tensor; }
interface PLU extends Array<Tensor> { P: Tensor; L: Tensor; U: Tensor; }
interface LUPivots extends Array<Tensor> { LU: Tensor; pivots: Tensor; }
interface USVh extends Array<Tensor> { U: Tensor; S: Tensor; Vh: Tensor; }
interface CustomFunction {  }
interface LoadReport { /** The module's keys that were not given. */
missingKeys: string[];
/** The given keys that the module lacks. */
unexpectedKeys: string[]; }
type ForwardPreHook = { (module: AnyModule, inputs: Tensor[]): any;
 };
interface RemovableHandle { remove(): void; }
type ForwardHook = { (module: AnyModule, inputs: Tensor[], output: Output): any;
 };
type NamedModules = { [key: string]: Module; } | Iterable<[name: string, module: Module]>;
type Extent = number | readonly number[];
type Extent2 = number | readonly number[];
type Activation = { (input: Tensor): Tensor;
 };
interface Keep { position: number; }
type Bound = number | Tensor | null;
interface Slice { start: number | null;
stop: number | null;
step: number; }
type Class = { new (...args: any): any;
prototype: object; };
type Decimal = "." | ",";
type TableOptions = { /** One character. A space stands for any run of spaces and tabs. */
separator?: string | undefined;
decimal?: Decimal | undefined;
/** Whether the first row holds the names of the columns. */
header?: boolean | undefined;
/** How many lines to pass over at the top. */
skipRows?: number | undefined;
/** How many lines to pass over at the end, not counting blank ones. */
skipFooter?: number | undefined;
/** How many rows below the header hold units, and are left out. */
unitRows?: number | undefined;
/** Whether a row of only separators is a row of missing values, or is left out. */
keepEmptyRows?: boolean | undefined;
/** Whether a row that starts with # and has the table's shape is data, or is left out. */
keepComments?: boolean | undefined;
/** Whether a row that equals the header is data, or is left out. */
keepRepeatedHeaders?: boolean | undefined;
/** The names of columns that are text, whatever they hold. */
textColumns?: string | readonly string[] | undefined;
/** Whether an integer that float64 cannot hold may be rounded. */
roundIntegers?: boolean | undefined;
/** For a file with no byte-order mark. The default is "utf-8". */
encoding?: string | undefined;
/** More values that stand for a missing one. */
missing?: string | number | readonly (string | number)[] | undefined; };
interface ViewMetadata { storageId: number;
dtype: DType;
offset: number;
shape: readonly number[];
strides: readonly number[];
/** Left out for the CPU. It is for showing: the storage itself knows where it is. */
device?: Device | undefined; }
type Device = "cpu" | `cuda:${number}`;
type Size = Storage | readonly number[];
interface Timer { /**
   * The seconds so far: `real` by the clock, and the whole process's `user` and `sys` processor time.
   * @example Object.keys(torch.Timer().time()) // ["real", "user", "sys"]
   */
time(): Times;
/**
   * Pauses the timer.
   * @example const timer = torch.Timer().stop(); timer.time().real === timer.time().real // true
   */
stop(): this;
/**
   * Goes on from where `stop` paused.
   * @example torch.Timer().stop().resume().time().real >= 0 // true
   */
resume(): this;
/**
   * Goes back to zero, and stays running or stopped as it was.
   * @example torch.Timer().stop().reset().time().real // 0
   */
reset(): this; }
interface Times { real: number;
user: number;
sys: number; }
type Params = Iterable<Tensor | [item0: string, item1: Tensor] | GivenGroup>;
interface GivenGroup { [key: string]: unknown;
params: Tensor | Iterable<Tensor | [item0: string, item1: Tensor]>; }
interface SGD { /**
   * Each group's `params` and settings. A change to a setting holds from the next step.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)], 0.1); optimizer.paramGroups[0].lr /= 2 // 0.05
   */
paramGroups: ParamGroup[];
/** A map from each parameter to its running values, such as `exp_avg`, which start as `{}`. Those of a half type are kept in float32. */
state: StateMap;
/** The settings that a new group starts with. */
defaults: Settings;
/**
   * Adds `{ params, ...settings }`, as when frozen layers start to train.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)]); optimizer.addParamGroup({ params: [torch.ones(1)], lr: 2 }); optimizer.paramGroups.map(({ lr }) => lr) // [0.001, 2]
   */
addParamGroup(paramGroup: GivenGroup): void;
/**
   * Sets each parameter's `grad` to null, or with false fills it with zeros.
   * @example const w = torch.ones(1).requiresGrad_(); w.sum().backward(); torch.optim.SGD([w]).zeroGrad(); w.grad // null
   */
zeroGrad(setToNone?: { setToNone?: boolean | undefined; } | boolean): void;
/**
   * Updates each parameter that has a gradient. A closure is run first, with recording on, and its result is given back.
   * @example const w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.optim.SGD([w], 0.1).step(); w // [0.7]
   */
step(closure?: { (): any;
 } | undefined): any;
/**
   * `{ state, param_groups }` as PyTorch lays it out, with parameters by number. It shares the optimiser's tensors.
   * @example torch.optim.AdamW([torch.ones(1)]).stateDict().param_groups[0].weight_decay // 0.01
   */
stateDict(): StateDict;
/**
   * Takes a copy of the settings and running values in a state dict, from here or from PyTorch. If it does not fit, nothing changes.
   * @example const [a, b] = [1, 2].map((lr) => torch.optim.Adam([torch.ones(1)], lr)); a.loadStateDict(b.stateDict()); a.paramGroups[0].lr // 2
   */
loadStateDict(stateDict: StateDict): void; }
interface ParamGroup { [key: string]: any;
params: Tensor[];
lr: number; }
interface StateMap { get(parameter: Tensor): { [key: string]: Tensor | undefined; };
/**
     * Removes all elements from the Map.
     */
clear(): void;
/**
     * @returns true if an element in the Map existed and has been removed, or false if the element does not exist.
     */
delete(key: Tensor): boolean;
/**
     * Executes a provided function once per each key/value pair in the Map, in insertion order.
     */
forEach(callbackfn: { (value: ParamState, key: Tensor, map: Map<Tensor, ParamState>): void;
 }, thisArg?: any): void;
/**
     * @returns boolean indicating whether an element with the specified key exists or not.
     */
has(key: Tensor): boolean;
/**
     * Adds a new element with a specified key and value to the Map. If an element with the same key already exists, the element will be updated.
     */
set(key: Tensor, value: ParamState): this;
/**
     * @returns the number of elements in the Map.
     */
size: number;
/**
     * Returns an iterable of key, value pairs for every entry in the map.
     */
entries(): MapIterator<[item0: Tensor, item1: { [key: string]: Tensor | undefined; }]>;
/**
     * Returns an iterable of keys in the map
     */
keys(): MapIterator<Tensor>;
/**
     * Returns an iterable of values in the map
     */
values(): MapIterator<{ [key: string]: Tensor | undefined; }>;
/** Returns an iterable of entries in the map. */
[Symbol.iterator](): MapIterator<[item0: Tensor, item1: { [key: string]: Tensor | undefined; }]>; }
type ParamState = { [key: string]: Tensor | undefined; };
type Settings = { [key: string]: unknown; };
interface StateDict { state: { [key: number]: ParamState; };
param_groups: ({ [key: string]: unknown; })[]; }
interface Adam { /**
   * Each group's `params` and settings. A change to a setting holds from the next step.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)], 0.1); optimizer.paramGroups[0].lr /= 2 // 0.05
   */
paramGroups: ParamGroup[];
/** A map from each parameter to its running values, such as `exp_avg`, which start as `{}`. Those of a half type are kept in float32. */
state: StateMap;
/** The settings that a new group starts with. */
defaults: Settings;
/**
   * Adds `{ params, ...settings }`, as when frozen layers start to train.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)]); optimizer.addParamGroup({ params: [torch.ones(1)], lr: 2 }); optimizer.paramGroups.map(({ lr }) => lr) // [0.001, 2]
   */
addParamGroup(paramGroup: GivenGroup): void;
/**
   * Sets each parameter's `grad` to null, or with false fills it with zeros.
   * @example const w = torch.ones(1).requiresGrad_(); w.sum().backward(); torch.optim.SGD([w]).zeroGrad(); w.grad // null
   */
zeroGrad(setToNone?: { setToNone?: boolean | undefined; } | boolean): void;
/**
   * Updates each parameter that has a gradient. A closure is run first, with recording on, and its result is given back.
   * @example const w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.optim.SGD([w], 0.1).step(); w // [0.7]
   */
step(closure?: { (): any;
 } | undefined): any;
/**
   * `{ state, param_groups }` as PyTorch lays it out, with parameters by number. It shares the optimiser's tensors.
   * @example torch.optim.AdamW([torch.ones(1)]).stateDict().param_groups[0].weight_decay // 0.01
   */
stateDict(): StateDict;
/**
   * Takes a copy of the settings and running values in a state dict, from here or from PyTorch. If it does not fit, nothing changes.
   * @example const [a, b] = [1, 2].map((lr) => torch.optim.Adam([torch.ones(1)], lr)); a.loadStateDict(b.stateDict()); a.paramGroups[0].lr // 2
   */
loadStateDict(stateDict: StateDict): void; }
interface AdamW { /**
   * Each group's `params` and settings. A change to a setting holds from the next step.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)], 0.1); optimizer.paramGroups[0].lr /= 2 // 0.05
   */
paramGroups: ParamGroup[];
/** A map from each parameter to its running values, such as `exp_avg`, which start as `{}`. Those of a half type are kept in float32. */
state: StateMap;
/** The settings that a new group starts with. */
defaults: Settings;
/**
   * Adds `{ params, ...settings }`, as when frozen layers start to train.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)]); optimizer.addParamGroup({ params: [torch.ones(1)], lr: 2 }); optimizer.paramGroups.map(({ lr }) => lr) // [0.001, 2]
   */
addParamGroup(paramGroup: GivenGroup): void;
/**
   * Sets each parameter's `grad` to null, or with false fills it with zeros.
   * @example const w = torch.ones(1).requiresGrad_(); w.sum().backward(); torch.optim.SGD([w]).zeroGrad(); w.grad // null
   */
zeroGrad(setToNone?: { setToNone?: boolean | undefined; } | boolean): void;
/**
   * Updates each parameter that has a gradient. A closure is run first, with recording on, and its result is given back.
   * @example const w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.optim.SGD([w], 0.1).step(); w // [0.7]
   */
step(closure?: { (): any;
 } | undefined): any;
/**
   * Takes a copy of the settings and running values in a state dict, from here or from PyTorch. If it does not fit, nothing changes.
   * @example const [a, b] = [1, 2].map((lr) => torch.optim.Adam([torch.ones(1)], lr)); a.loadStateDict(b.stateDict()); a.paramGroups[0].lr // 2
   */
loadStateDict(stateDict: StateDict): void; }
interface Optimizer { /**
   * Each group's `params` and settings. A change to a setting holds from the next step.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)], 0.1); optimizer.paramGroups[0].lr /= 2 // 0.05
   */
paramGroups: ParamGroup[];
/** A map from each parameter to its running values, such as `exp_avg`, which start as `{}`. Those of a half type are kept in float32. */
state: StateMap;
/** The settings that a new group starts with. */
defaults: Settings;
/**
   * Adds `{ params, ...settings }`, as when frozen layers start to train.
   * @example const optimizer = torch.optim.SGD([torch.ones(1)]); optimizer.addParamGroup({ params: [torch.ones(1)], lr: 2 }); optimizer.paramGroups.map(({ lr }) => lr) // [0.001, 2]
   */
addParamGroup(paramGroup: GivenGroup): void;
/**
   * Sets each parameter's `grad` to null, or with false fills it with zeros.
   * @example const w = torch.ones(1).requiresGrad_(); w.sum().backward(); torch.optim.SGD([w]).zeroGrad(); w.grad // null
   */
zeroGrad(setToNone?: { setToNone?: boolean | undefined; } | boolean): void;
/**
   * Updates each parameter that has a gradient. A closure is run first, with recording on, and its result is given back.
   * @example const w = torch.ones(1).requiresGrad_(); (w * 3).backward(); torch.optim.SGD([w], 0.1).step(); w // [0.7]
   */
step(closure?: { (): any;
 } | undefined): any;
/**
   * `{ state, param_groups }` as PyTorch lays it out, with parameters by number. It shares the optimiser's tensors.
   * @example torch.optim.AdamW([torch.ones(1)]).stateDict().param_groups[0].weight_decay // 0.01
   */
stateDict(): StateDict;
/**
   * Takes a copy of the settings and running values in a state dict, from here or from PyTorch. If it does not fit, nothing changes.
   * @example const [a, b] = [1, 2].map((lr) => torch.optim.Adam([torch.ones(1)], lr)); a.loadStateDict(b.stateDict()); a.paramGroups[0].lr // 2
   */
loadStateDict(stateDict: StateDict): void; }
interface Scheduler { /** The optimiser whose rates are set. */
optimizer: Optimizer;
/** How many steps have been taken. */
lastEpoch: number;
/** Each group's rate before any schedule changed it. */
baseLrs: number[];
/** Sets each group's `lr` for the next epoch. Call it after the optimiser's `step`. */
step(): void;
/** The rates that were last set, one for each group. */
getLastLr(): number[];
/** The schedule's settings and progress, under PyTorch's keys. Functions are left out. */
stateDict(): { [key: string]: any; };
/** Resumes from a state dict. The rates themselves are in the optimiser's, so load that too, after making the schedule. */
loadStateDict(stateDict: object): void; }
type Factor = { (epoch: number): number;
 };
interface DeviceProperties { name: string;
/** The two parts of the compute capability. */
major: number;
minor: number;
/** In bytes. */
totalMemory: number;
/** In bytes a second, at most. */
memoryBandwidth: number; }
interface OneBased<Self> { tensor: Tensor;
/** `x.oneBased[...indices]`, for use without the syntax. */
get(...indices: unknown[]): number | Self;
/** `x.oneBased[...indices] = value`, for use without the syntax. */
set(indices: readonly unknown[], value: unknown): void; }
