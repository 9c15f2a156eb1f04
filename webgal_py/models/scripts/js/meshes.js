// What every kind of model shares: a list of them, and their triangles packed for meshes.py.
"use strict";

var window = globalThis;
var self = globalThis;
var navigator = { userAgent: "" };
var document = {};
var console = new Proxy({}, { get: () => () => {} });

function atob(text) {
  const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  let bytes = "", bits = 0, count = 0;
  for (const letter of text.replace(/[^\w+/]/g, "")) {
    bits = (bits << 6) | digits.indexOf(letter);
    if ((count += 6) >= 8) bytes += String.fromCharCode((bits >> (count -= 8)) & 255);
  }
  return bytes;
}

var webgal = {
  input: null, // the bytes that came with a call
  models: [],
  NORMAL: 0, ADD: 1, MULTIPLY: 2, SCREEN: 3,

  add(model) {
    return this.models.push(model) - 1;
  },

  // Only for a model whose meshes keep their uvs, as Live2D's do.
  setAlpha(index, texture, width, height) {
    const levels = new Uint8Array(this.input), known = new WeakMap();
    (this.models[index].alphas ??= [])[texture] = { levels, width, height, known };
    return true;
  },

  // Hit areas are large meshes with nothing on them, and would take a third of the drawing.
  isClear(index, { texture, uvs }) {
    const alpha = this.models[index].alphas?.[texture];
    if (!alpha) return false;
    const { levels, width, height, known } = alpha;
    if (!known.has(uvs)) {
      const [left, right] = this.texelRange(uvs.filter((_, at) => at % 2 === 0), width);
      const [top, bottom] = this.texelRange(uvs.filter((_, at) => at % 2 === 1), height);
      let y = top;
      while (y < bottom && !levels.subarray(y * width + left, y * width + right).some(Boolean)) y++;
      known.set(uvs, y >= bottom);
    }
    return known.get(uvs);
  },

  // The texels that are sampled between the least and the greatest of these coordinates.
  texelRange(values, length) {
    const texel = (value) => Math.min(length - 1, Math.max(0, Math.floor(value * length)));
    const least = values.reduce((one, other) => Math.min(one, other), Infinity);
    const most = values.reduce((one, other) => Math.max(one, other), -Infinity);
    return [texel(least - 0.5 / length), texel(most + 0.5 / length) + 1];
  },

  // One call poses all the parts of a figure.
  frame(poses) {
    const meshes = new this.Meshes();
    for (const [index, pose] of poses) {
      meshes.part = index;
      this.models[index].draw(pose, meshes);
    }
    return meshes.packed();
  },
};

webgal.Meshes = class {
  static RUN = 11; // numbers
  static VERTEX = 6; // words: x, y, u, v, and two colours of four bytes

  constructor() {
    this.part = 0;
    this.meshes = [];
    this.masks = 0;
  }

  // `shapes` are meshes. It gives the number by which other meshes are cut to them.
  addMask(shapes) {
    this.masks++;
    for (const shape of shapes) {
      this.add({ ...shape, light: [1, 1, 1, 1], blend: 0, mask: this.masks, isMask: true });
    }
    return this.masks;
  }

  // A mesh has positions (y down), uvs (v down), indices, texture and light, and may have dark,
  // blend, mask and isInverted. A texel's colour goes from dark to light; both are premultiplied.
  add(mesh) {
    const shows = mesh.indices.length && (mesh.light[3] > 0 || mesh.blend);
    if (shows && !webgal.isClear(this.part, mesh)) {
      mesh.part = this.part;
      this.meshes.push(mesh);
    }
  }

  packed() {
    const { RUN, VERTEX } = webgal.Meshes;
    let vertexCount = 0, indexCount = 0;
    for (const mesh of this.meshes) {
      vertexCount += mesh.positions.length >> 1;
      indexCount += mesh.indices.length;
    }
    const runsAt = 2 + vertexCount * VERTEX + indexCount;
    const buffer = new ArrayBuffer(4 * (runsAt + this.meshes.length * RUN));
    const floats = new Float32Array(buffer), words = new Uint32Array(buffer);
    words.set([vertexCount, indexCount]);
    const runs = [];
    let vertex = 0, index = 0;
    for (const mesh of this.meshes) {
      const { positions, uvs, indices } = mesh;
      const role = mesh.isMask ? 1 : mesh.isInverted && mesh.mask ? 2 : 0;
      const state = [mesh.part, mesh.texture, mesh.blend ?? 0, mesh.mask ?? 0, role];
      let run = runs.at(-1);
      if (!run || state.some((value, at) => value !== run[at])) {
        runs.push((run = [...state, index, 0, Infinity, Infinity, -Infinity, -Infinity]));
      }
      run[6] += indices.length;
      const indicesAt = 2 + vertexCount * VERTEX + index;
      for (let i = 0; i < indices.length; i++) words[indicesAt + i] = vertex + indices[i];
      index += indices.length;
      const light = this.color(mesh.light), dark = this.color(mesh.dark ?? []);
      for (let i = 0; i + 1 < positions.length; i += 2) {
        const at = 2 + VERTEX * vertex++, x = positions[i], y = positions[i + 1];
        floats[at] = x;
        floats[at + 1] = y;
        floats[at + 2] = uvs[i];
        floats[at + 3] = uvs[i + 1];
        words[at + 4] = light;
        words[at + 5] = dark;
        if (x < run[7]) run[7] = x;
        if (y < run[8]) run[8] = y;
        if (x > run[9]) run[9] = x;
        if (y > run[10]) run[10] = y;
      }
    }
    floats.set(runs.flat(), runsAt);
    return new Uint8Array(buffer, 0, 4 * (runsAt + runs.length * RUN));
  }

  color(channels) {
    let word = 0;
    channels.forEach((level, at) => {
      word |= Math.round(255 * Math.min(1, Math.max(0, level))) << (8 * at);
    });
    return word;
  }
};
