const MOST_PIXELS = 250e6;
/** The decoders work in JavaScript buffers, and Electron ends the process on one of a few GiB. */
const LARGEST_BUFFER = 2 ** 30;

export function checkImageSize(height: number, width: number, pixelBytes: number): void {
  const size = `${height} x ${width} pixels`;
  if (height * width === 0) throw new RangeError(`an image cannot have ${size}`);
  if (height * width > MOST_PIXELS) throw new RangeError(`its ${size} are over the limit of 250 megapixels`);
  if (height * width * pixelBytes > LARGEST_BUFFER)
    throw new RangeError(`its ${size} of ${pixelBytes} bytes each are over the limit of 1 GiB`);
}

export function checkFileSize(bytes: number): void {
  if (bytes > LARGEST_BUFFER) throw new RangeError("it is over the limit of 1 GiB for an image file");
}
