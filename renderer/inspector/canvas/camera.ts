/** Which part of a picture is on screen. */
export interface Camera {
  readonly top: number;
  readonly left: number;
  readonly zoom: number;
}
