// Cubism 2 only draws through WebGL, so it is given a stand-in that notes what it is asked to draw.
"use strict";

webgal.cubism2 = (() => {
  const bound = {}, attributes = {}, uniforms = {}, textures = {};
  let unit, blend, draws = [];

  const calls = {
    getAttribLocation: (program, name) => name,
    getUniformLocation: (program, name) => name,
    getExtension: () => null,
    getParameter: () => null,
    useProgram: () => (uniforms.u_ClipMatrix = uniforms.u_maskFlag = null),
    bindBuffer: (target, buffer) => (bound[target] = buffer),
    bufferData: (target, data) => (bound[target].data = data),
    vertexAttribPointer: (name) => (attributes[name] = bound.ARRAY_BUFFER),
    activeTexture: (name) => (unit = name),
    bindTexture: (target, texture) => (textures[unit] = texture),
    uniform1i: (name, value) => (uniforms[name] = value),
    uniform4f: (name, ...values) => (uniforms[name] = values),
    uniformMatrix4fv: (name, transposed, matrix) => (uniforms[name] = matrix),
    blendFuncSeparate: (source, target) => {
      blend = source === "DST_COLOR" ? webgal.MULTIPLY : target === "ONE" ? webgal.ADD : 0;
    },
    drawElements: () => {
      const { u_maskFlag: isMask, u_ClipMatrix: clip, u_mvpMatrix: mvp } = uniforms;
      // A mask and what it cuts name the same place in the runtime's mask texture: the first
      // from -1 to 1, the second from 0 to 1.
      const place = isMask
        ? [mvp[0] / 2, mvp[5] / 2, (mvp[12] + 1) / 2, (mvp[13] + 1) / 2]
        : clip && [clip[0], clip[5], clip[12], clip[13]];
      draws.push({
        positions: attributes.a_position.data,
        uvs: topDown(attributes.a_texCoord.data),
        indices: unsigned(bound.ELEMENT_ARRAY_BUFFER.data),
        texture: textures[`TEXTURE${uniforms.s_texture0}`]?.index ?? -1,
        light: uniforms.u_baseColor,
        blend,
        isMask,
        place: place && [...place, ...uniforms.u_channelFlag],
      });
    },
  };
  const gl = new Proxy(calls, {
    get: (known, name) => (known[name] ??= /^[A-Z]/.test(name) ? name : () => ({})),
  });

  const unsigned = (indices) => new Uint16Array(indices.buffer, indices.byteOffset, indices.length);
  const flipped = new WeakMap();
  function topDown(uvs) {
    if (!flipped.has(uvs)) flipped.set(uvs, uvs.map((value, at) => (at % 2 ? 1 - value : value)));
    return flipped.get(uvs);
  }
  const isNear = (one, other) => one.every((value, at) => Math.abs(value - other[at]) < 1e-4);

  class Model {
    constructor(model) {
      this.model = model;
    }

    parameters(names) {
      const context = this.model.getModelContext();
      return names.map((name) => {
        const at = this.model.getParamIndex(name);
        return [this.model.getParamFloat(at), context.getParamMin(at), context.getParamMax(at)];
      });
    }

    draw({ values, opacities }, meshes) {
      for (const name in values) this.model.setParamFloat(name, values[name]);
      for (const name in opacities) {
        const at = this.model.getPartsDataIndex(name);
        if (at >= 0) this.model.setPartsOpacity(at, opacities[name]);
      }
      draws = [];
      this.model.update();
      this.model.draw();
      const shapes = draws.filter((draw) => draw.isMask), masks = [];
      for (const draw of draws.filter((draw) => !draw.isMask && draw.light[3] > 0)) {
        if (draw.place) {
          let mask = masks.find(({ place }) => isNear(place, draw.place));
          if (!mask) {
            const number = meshes.addMask(shapes.filter(({ place }) => isNear(place, draw.place)));
            masks.push((mask = { place: draw.place, number }));
          }
          draw.mask = mask.number;
        }
        meshes.add(draw);
      }
    }
  }

  return {
    open(textureCount) {
      Live2D.init();
      Live2D.setGL(gl);
      const model = Live2DModelWebGL.loadModel(webgal.input);
      if (!model || Live2D.getError()) return { fault: "damaged" };
      for (let index = 0; index < textureCount; index++) model.setTexture(index, { index });
      model.setMatrix([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
      const size = [model.getCanvasWidth(), model.getCanvasHeight()];
      return { index: webgal.add(new Model(model)), size };
    },
  };
})();
