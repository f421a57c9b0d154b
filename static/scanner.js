// Reads a QR code from a video. It is loaded when the camera is first used.

import decodeQR from "qr/decode.js";

const frame = document.createElement("canvas").getContext("2d", { willReadFrequently: true });

/** The text of the code in the video's present frame, or "" if none can be read. */
export function read(video) {
  const { videoWidth: width, videoHeight: height } = video;
  if (!width || !height) return "";
  Object.assign(frame.canvas, { width, height });
  frame.drawImage(video, 0, 0);
  try {
    return decodeQR(frame.getImageData(0, 0, width, height));
  } catch {
    // The library throws for every frame that has no code.
    return "";
  }
}
