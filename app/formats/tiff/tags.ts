// The numbers of tags, from TIFF 6.0, GeoTIFF 1.1 and the programs that added their own.

/** The tags that say what shape a page has, how it is packed, and where. */
export const STORAGE_TAGS = {
  ImageWidth: 256,
  ImageLength: 257,
  BitsPerSample: 258,
  Compression: 259,
  FillOrder: 266,
  StripOffsets: 273,
  SamplesPerPixel: 277,
  RowsPerStrip: 278,
  StripByteCounts: 279,
  PlanarConfiguration: 284,
  Predictor: 317,
  TileWidth: 322,
  TileLength: 323,
  TileOffsets: 324,
  TileByteCounts: 325,
  SubIFDs: 330,
  SampleFormat: 339,
  JPEGTables: 347,
  YCbCrSubSampling: 530,
  ImageDepth: 32997,
  TileDepth: 32998,
} as const;

export const TAG = {
  ...STORAGE_TAGS,
  NewSubfileType: 254,
  PhotometricInterpretation: 262,
  ImageDescription: 270,
  Orientation: 274,
  XResolution: 282,
  YResolution: 283,
  ResolutionUnit: 296,
  PageNumber: 297,
  Software: 305,
  DateTime: 306,
  ColorMap: 320,
  ModelPixelScale: 33550,
  MetaMorphPlanes: 33629,
  ModelTiepoint: 33922,
  ModelTransformation: 34264,
  LsmInfo: 34412,
  GeoKeyDirectory: 34735,
  GdalMetadata: 42112,
  GdalNoData: 42113,
} as const;

export const UNCOMPRESSED = 1;
export const JPEG = 7;
export const PHOTOMETRIC = { rgb: 2, yCbCr: 6 } as const;
export const SAMPLE_FORMAT = {
  unsigned: 1,
  signed: 2,
  float: 3,
  void: 4,
  complexSigned: 5,
  complex: 6,
} as const;
