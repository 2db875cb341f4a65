// Decodes with libjpeg-turbo's TurboJPEG interface, as WebAssembly, so that a hostile file reaches only the decoder's
// own memory. The package's JavaScript is not used: it cannot ask for grey or CMYK, and drops the cause of every
// failure.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { flagOf, type Options } from "../format.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { parseJpeg, type Jpeg } from "./jpeg-segments.ts";
import { upright } from "./orientation.ts";

/** TJPF_GRAY, TJPF_RGB and TJPF_CMYK, by the number of components. */
const PIXEL_FORMATS: Record<number, number> = { 1: 6, 3: 0, 4: 11 };
/** WebAssembly's memory never shrinks, so only dropping the instance gives it back. */
const LARGEST_KEPT_MEMORY = 1 << 26;
/** These usually change no pixel. But damage can leave stray bytes too, and only a file's first warning is heard. */
const DOUBTFUL = /extraneous bytes before marker|unknown JFIF revision|Unknown Adobe color transform/;

interface TurboJpeg {
  readonly memory: { readonly buffer: ArrayBuffer };
  malloc(bytes: number): number;
  free(address: number): void;
  tjInitDecompress(): number;
  tjDestroy(handle: number): number;
  tjDecompress2(
    handle: number,
    input: number,
    inputBytes: number,
    output: number,
    width: number,
    rowBytes: number,
    height: number,
    pixelFormat: number,
    flags: number,
  ): number;
}

/** Node's declarations leave it out. */
declare const WebAssembly: {
  Module: new (code: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: TurboJpeg };
};

let compiled: object | undefined;

class Decoder {
  private readonly library: TurboJpeg;
  private readonly messageAddress: number;

  constructor() {
    compiled ??= new WebAssembly.Module(
      readFileSync(createRequire(import.meta.url).resolve("@cwasm/jpeg-turbo/jpeg-turbo.wasm")),
    );
    const fail = (): never => {
      throw this.failure();
    };
    // libjpeg leaves by longjmp on an error. It is given an empty environment, and no files.
    this.library = new WebAssembly.Instance(compiled, {
      env: { setjmp: () => 0, longjmp: fail },
      wasi_snapshot_preview1: {
        environ_sizes_get: () => 0,
        environ_get: () => 0,
        proc_exit: fail,
        fd_close: fail,
        fd_seek: fail,
        fd_write: fail,
      },
    }).exports;
    // tjGetErrorStr is not exported, so its buffer is found by the text that it starts with.
    this.messageAddress = Buffer.from(this.library.memory.buffer).lastIndexOf("No error\0");
  }

  get memoryBytes(): number {
    return this.library.memory.buffer.byteLength;
  }

  decode<Result>({ bytes, height, width, components }: Jpeg, take: (pixels: Buffer) => Result): Result {
    const { library } = this;
    const length = height * width * components;
    const input = library.malloc(bytes.length + length);
    if (input === 0) throw new RangeError("there is not enough memory to decode it");
    const output = input + bytes.length;
    Buffer.from(library.memory.buffer, input, bytes.length).set(bytes);
    const handle = library.tjInitDecompress();
    const format = PIXEL_FORMATS[components];
    if (library.tjDecompress2(handle, input, bytes.length, output, width, 0, height, format, 0) !== 0) {
      // libjpeg only warns of damage inside a scan, and makes up the pixels that it lacks.
      const message = this.message();
      if (!DOUBTFUL.test(message)) throw this.failure();
      warn(`the image may be damaged: ${message}`);
    }
    const result = take(Buffer.from(library.memory.buffer, output, length));
    library.tjDestroy(handle);
    library.free(input);
    return result;
  }

  /** Of the error, or else of the first warning. */
  private message(): string {
    const rest = Buffer.from(this.library.memory.buffer, this.messageAddress, 200);
    return rest.toString("latin1", 0, rest.indexOf(0)).replace("Corrupt JPEG data: ", "");
  }

  private failure(): Error {
    const message = this.message();
    return message.startsWith("Insufficient memory")
      ? new RangeError("there is not enough memory to decode it")
      : new Error(`it is damaged: ${message}`);
  }
}

let idle: Decoder | undefined;

/** `take` gets one sample for each component of each pixel. It may change them, but must not keep them. */
function decodeJpeg<Result>(jpeg: Jpeg, take: (pixels: Buffer) => Result): Result {
  // A progressive file's coefficients, of two bytes each, are all held until its last scan.
  checkMemoryFor(jpeg.bytes.length + 2 * jpeg.samples + jpeg.height * jpeg.width * jpeg.components);
  const decoder = idle ?? new Decoder();
  // An error or a Stop leaves the instance in no state to go on.
  idle = undefined;
  const result = decoder.decode(jpeg, take);
  if (decoder.memoryBytes <= LARGEST_KEPT_MEMORY) idle = decoder;
  return result;
}

/** In place, as Pillow converts. Like it, this takes the inks to be stored inverted, which is Adobe's way. */
function cmykToRgb(pixels: Buffer): Buffer {
  let filled = 0;
  for (let read = 0; read < pixels.length; read += 4) {
    const light = pixels[read + 3];
    for (let ink = read; ink < read + 3; ink++) pixels[filled++] = (pixels[ink] * light + 127) / 255;
  }
  return pixels.subarray(0, filled);
}

export function readJpeg(source: Source, options: Options): Tensor {
  const isTurned = flagOf(options, "applyExifOrientation", true);
  const jpeg = parseJpeg(source);
  const { height, width, components } = jpeg;
  const image = decodeJpeg(jpeg, (pixels) =>
    fromArray(components === 4 ? cmykToRgb(pixels) : pixels, "uint8", [
      height,
      width,
      Math.min(components, 3),
    ]),
  );
  return isTurned ? upright(image, jpeg.exif) : image;
}
