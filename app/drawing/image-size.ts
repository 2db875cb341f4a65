/** The least side of an image, however thin its tensor. */
const LEAST_SIDE = 24;

/** The size at which an image fills a box. Its elements are square unless a side would be too thin to see. */
export function imageSize(
  [rows, columns]: readonly number[],
  mostWidth: number,
  mostHeight: number,
): { width: number; height: number } {
  const fit = Math.min(mostWidth / columns, mostHeight / rows);
  // Whole pixels keep the elements equal in size.
  const zoom = fit >= 1 ? Math.floor(fit) : fit;
  const side = (count: number): number => Math.max(Math.round(count * zoom), LEAST_SIDE);
  return { width: side(columns), height: side(rows) };
}
