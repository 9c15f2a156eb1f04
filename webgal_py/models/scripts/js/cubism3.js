// Cubism 3 to 5, through the Core's published interface.
"use strict";

webgal.cubism3 = (() => {
  const numbered = (names) => new Map(names.map((name, at) => [name, at]));

  class Model {
    constructor(model) {
      this.model = model;
      this.parameterAt = numbered(model.parameters.ids);
      this.partAt = numbered(model.parts.ids);
      this.uvs = model.drawables.vertexUvs.map((uvs) =>
        uvs.map((value, at) => (at % 2 ? 1 - value : value)),
      );
    }

    parameters(names) {
      const { defaultValues, minimumValues, maximumValues } = this.model.parameters;
      return names.map((name) => {
        const at = this.parameterAt.get(name);
        if (at === undefined) return [0, -1e6, 1e6];
        return [defaultValues[at], minimumValues[at], maximumValues[at]];
      });
    }

    draw({ values, opacities }, meshes) {
      const { model } = this, { drawables } = model, { Utils } = Live2DCubismCore;
      for (const [name, at] of this.parameterAt) {
        if (Object.hasOwn(values, name)) model.parameters.values[at] = values[name];
      }
      for (const [name, at] of this.partAt) {
        if (Object.hasOwn(opacities, name)) model.parts.opacities[at] = opacities[name];
      }
      model.update();
      const orders = drawables.renderOrders ?? model.getRenderOrders();
      const order = [...drawables.ids.keys()].sort((one, other) => orders[one] - orders[other]);
      const masks = new Map();
      for (const at of order) {
        const alpha = drawables.opacities[at], flags = drawables.constantFlags[at];
        if (!(alpha > 0 && Utils.hasIsVisibleBit(drawables.dynamicFlags[at]))) continue;
        const mesh = this.shape(at), shapes = [...drawables.masks[at]].filter((i) => i >= 0);
        if (shapes.length) {
          const key = shapes.sort().join();
          if (!masks.has(key)) masks.set(key, meshes.addMask(shapes.map((i) => this.shape(i))));
          mesh.mask = masks.get(key);
          mesh.isInverted = Utils.hasIsInvertedMaskBit?.(flags);
        }
        if (Utils.hasBlendAdditiveBit(flags)) mesh.blend = webgal.ADD;
        if (Utils.hasBlendMultiplicativeBit(flags)) mesh.blend = webgal.MULTIPLY;
        mesh.light = [0, 0, 0, alpha];
        mesh.dark = [0, 0, 0];
        for (let i = 0; i < 3; i++) {
          const multiply = drawables.multiplyColors?.[4 * at + i] ?? 1;
          const screen = drawables.screenColors?.[4 * at + i] ?? 0;
          mesh.light[i] = alpha * (multiply * (1 - screen) + screen);
          mesh.dark[i] = alpha * screen;
        }
        meshes.add(mesh);
      }
      drawables.resetDynamicFlags();
    }

    shape(at) {
      const { drawables, canvasinfo: canvas } = this.model;
      const units = drawables.vertexPositions[at], positions = new Float32Array(units.length);
      for (let i = 0; i < units.length; i += 2) {
        positions[i] = canvas.CanvasWidth / 2 + units[i] * canvas.PixelsPerUnit;
        positions[i + 1] = canvas.CanvasHeight / 2 - units[i + 1] * canvas.PixelsPerUnit;
      }
      const hasBack = Live2DCubismCore.Utils.hasIsDoubleSidedBit(drawables.constantFlags[at]);
      const indices = hasBack ? drawables.indices[at] : fronts(drawables.indices[at], units);
      return { positions, uvs: this.uvs[at], indices, texture: drawables.textureIndices[at] };
    }
  }

  // The triangles that run counter-clockwise.
  function fronts(indices, xy) {
    const kept = [];
    for (let i = 0; i < indices.length; i += 3) {
      const a = 2 * indices[i], b = 2 * indices[i + 1], c = 2 * indices[i + 2];
      if ((xy[b] - xy[a]) * (xy[c + 1] - xy[a + 1]) > (xy[c] - xy[a]) * (xy[b + 1] - xy[a + 1])) {
        kept.push(a / 2, b / 2, c / 2);
      }
    }
    return kept;
  }

  return {
    open() {
      const { Moc, Version } = Live2DCubismCore;
      const moc = Moc.fromArrayBuffer(webgal.input);
      // An old Core cannot tell a newer model from a damaged one.
      if (!moc) return { fault: "refused", version: Version.csmGetVersion() };
      const model = Live2DCubismCore.Model.fromMoc(moc);
      if (!model) return { fault: "damaged" };
      const size = [model.canvasinfo.CanvasWidth, model.canvasinfo.CanvasHeight];
      return { index: webgal.add(new Model(model)), size };
    },
  };
})();
