// A toy of our own with the published interfaces of both Cubism runtimes. Its "moc" is JSON:
// rectangles that parameters move.
(() => {
  const TRIANGLES = [0, 2, 1, 0, 3, 2], UVS = [0, 1, 1, 1, 1, 0, 0, 0];

  function parse(buffer) {
    const text = String.fromCharCode(...new Uint8Array(buffer));
    if (text === "loop") for (;;);
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  function corners({ box: [left, top, right, bottom], moves = {}, hangsAt }, valueOf) {
    while (hangsAt && valueOf(hangsAt) > 0.5);
    let x = 0, y = 0;
    for (const [name, [across, down]] of Object.entries(moves)) {
      x += across * valueOf(name);
      y += down * valueOf(name);
    }
    return [left + x, top + y, right + x, top + y, right + x, bottom + y, left + x, bottom + y];
  }

  function core({ size: [width, height], parameters, meshes }) {
    const ids = Object.keys(parameters), each = (read) => meshes.map(read);
    const column = (at) => ids.map((id) => parameters[id][at]);
    const values = column(0), parts = { ids: each((m) => m.part ?? ""), opacities: each(() => 1) };
    const drawables = {
      ids: each((m, at) => `mesh${at}`),
      renderOrders: each((m, at) => m.order ?? at),
      constantFlags: each((m) => m),
      dynamicFlags: each((m) => m),
      textureIndices: each((m) => m.texture),
      masks: each((m) => m.masks ?? []),
      vertexUvs: each(() => new Float32Array(UVS)),
      indices: each((m) => (m.facesAway ? TRIANGLES.toReversed() : TRIANGLES)),
      multiplyColors: meshes.flatMap((m) => [...(m.multiply ?? [1, 1, 1]), 1]),
      screenColors: meshes.flatMap((m) => [...(m.screen ?? [0, 0, 0]), 1]),
      resetDynamicFlags() {},
    };
    const update = () => {
      drawables.opacities = each((m, at) => (m.opacity ?? 1) * parts.opacities[at]);
      drawables.vertexPositions = each((mesh) =>
        corners(mesh, (name) => values[ids.indexOf(name)]).map((value, at) =>
          at % 2 ? (height / 2 - value) / 10 : (value - width / 2) / 10,
        ),
      );
    };
    return {
      canvasinfo: { CanvasWidth: width, CanvasHeight: height, PixelsPerUnit: 10 },
      parameters: {
        ids, values, defaultValues: column(0), minimumValues: column(1), maximumValues: column(2),
      },
      parts, drawables, update,
    };
  }

  window.Live2DCubismCore = {
    Version: { csmGetVersion: () => 0x04020000 },
    Moc: { fromArrayBuffer: parse },
    Model: { fromMoc: core },
    Utils: {
      hasIsVisibleBit: () => true,
      hasIsDoubleSidedBit: (mesh) => mesh.hasBack,
      hasIsInvertedMaskBit: (mesh) => mesh.inverted,
      hasBlendAdditiveBit: (mesh) => mesh.blend === "add",
      hasBlendMultiplicativeBit: (mesh) => mesh.blend === "multiply",
    },
  };

  let gl;
  const matrix = (scale, shift) => [scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, 1, 0, shift, shift, 0, 1];
  const BLENDS = { add: ["ONE", "ONE"], multiply: ["DST_COLOR", "ONE_MINUS_SRC_ALPHA"] };

  function old({ size, parameters, meshes }) {
    const values = {}, opacities = {}, textures = [];
    const range = (name) => parameters[name] ?? [0, -1e6, 1e6];
    const valueOf = (name) => values[name] ?? range(name)[0];
    function draw(mesh, prepare) {
      gl.useProgram({});
      for (const [name, data] of [["a_position", corners(mesh, valueOf)], ["a_texCoord", UVS]]) {
        gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
        gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(data));
        gl.vertexAttribPointer(gl.getAttribLocation({}, name));
      }
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Int16Array(TRIANGLES));
      gl.activeTexture(gl.TEXTURE1);
      gl.bindTexture(gl.TEXTURE_2D, textures[mesh.texture]);
      gl.uniform1i("s_texture0", 1);
      const alpha = (mesh.opacity ?? 1) * (opacities[meshes.indexOf(mesh)] ?? 1);
      gl.uniform4f("u_baseColor", alpha, alpha, alpha, alpha);
      gl.uniform4f("u_channelFlag", 0, 0, 0, 1);
      prepare();
      gl.blendFuncSeparate(...(BLENDS[mesh.blend] ?? ["ONE", "ONE_MINUS_SRC_ALPHA"]));
      gl.drawElements();
    }
    const update = () => meshes.forEach((mesh, at) => mesh.masks?.forEach((shape) =>
      draw(meshes[shape], () => {
        gl.uniformMatrix4fv("u_mvpMatrix", false, matrix(2, 2 * at - 1));
        gl.uniform1i("u_maskFlag", true);
      }),
    ));
    return {
      getCanvasWidth: () => size[0],
      getCanvasHeight: () => size[1],
      getParamIndex: (name) => name,
      getParamFloat: valueOf,
      setParamFloat: (name, value) => (values[name] = value),
      getModelContext: () => ({ getParamMin: (n) => range(n)[1], getParamMax: (n) => range(n)[2] }),
      getPartsDataIndex: (part) => meshes.findIndex((mesh) => mesh.part === part),
      setPartsOpacity: (at, opacity) => (opacities[at] = opacity),
      setTexture: (at, texture) => (textures[at] = texture),
      setMatrix() {},
      update,
      draw: () => meshes.forEach((mesh, at) =>
        draw(mesh, () => mesh.masks && gl.uniformMatrix4fv("u_ClipMatrix", false, matrix(1, at))),
      ),
    };
  }

  window.Live2D = { init() {}, setGL: (given) => (gl = given), getError: () => 0 };
  window.Live2DModelWebGL = { loadModel: (buffer) => parse(buffer) && old(parse(buffer)) };
})();
