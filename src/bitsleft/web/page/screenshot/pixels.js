// @ts-check
// The browser decodes and shrinks a picture, since Pillow is too large for the site. The limits
// are those of bitsleft/pictures/pixels.py.

const MOST_BYTES = 30_000_000;
const MOST_PIXELS = 50_000_000;
const WORKING_PIXELS = 2_400_000;

/**
 * Return a picture's pixels, or why it has none.
 * @param {File} file
 * @param {string} address That of the file, for an image.
 * @returns {Promise<ImageData | string>}
 */
export async function pixelsOf(file, address) {
  const tooLarge = (/** @type {string} */ limit) =>
    `It is larger than ${limit}, the limit for a picture. Crop or shrink it.`;
  if (file.size > MOST_BYTES) return tooLarge(`${MOST_BYTES / 1e6} MB`);
  const image = new Image();
  // Loading tells the size. The pixels are decoded only when they are drawn.
  await new Promise((done) => Object.assign(image, { onload: done, onerror: done, src: address }));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width * height > MOST_PIXELS) return tooLarge(`${MOST_PIXELS / 1e6} megapixels`);
  if (!width) {
    return "It is not a picture that this browser can open. If it is HEIC, export it as JPEG from your photo app, or take a screenshot of it.";
  }
  const factor = Math.ceil(Math.sqrt((width * height) / WORKING_PIXELS));
  const [across, down] = [width, height].map((side) => Math.max(Math.floor(side / factor), 1));
  const canvas = Object.assign(document.createElement("canvas"), { width: across, height: down });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) return "This browser has no memory to spare for it. Close some tabs.";
  context.fillStyle = "#fff";
  context.fillRect(0, 0, across, down);
  context.imageSmoothingQuality = "medium";
  context.drawImage(image, 0, 0, across, down);
  const pixels = context.getImageData(0, 0, across, down);
  // Safari counts a canvas against its limit until it is emptied.
  canvas.width = 0;
  return pixels;
}
