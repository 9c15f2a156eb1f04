// Spine 3.8 to 4.2, through the runtime's published interface.
"use strict";

webgal.spine = (() => {
  const STEP = 1 / 60, MOST_PHYSICS_STEPS = 240, CORNERS = [0, 1, 2, 2, 3, 0];

  // Each is told by a class that it brought.
  function version() {
    if (spine.Slider) return "4.3";
    if (spine.Physics) return "4.2";
    if (spine.SequenceTimeline) return "4.1";
    return spine.RGBATimeline ? "4.0" : spine.SkeletonBinary ? "3.8" : "3.7";
  }

  function atlasOf(text, pages) {
    const textureOf = (name) => {
      const [index, width, height] = pages[name];
      return { index, getImage: () => ({ width, height }), setFilters() {}, setWraps() {} };
    };
    if (version() === "3.8") return new spine.TextureAtlas(text, textureOf);
    const atlas = new spine.TextureAtlas(text);
    for (const page of atlas.pages) page.setTexture(textureOf(page.name));
    return atlas;
  }

  class Model {
    constructor(data) {
      this.data = data;
      this.clipper = new spine.SkeletonClipping();
      this.restart();
    }

    restart() {
      this.skeleton = new spine.Skeleton(this.data);
      this.state = new spine.AnimationState(new spine.AnimationStateData(this.data));
    }

    // Time passes under the old orders; then the new ones are given.
    draw({ restarts, steps, skin, animation, loops }, meshes) {
      if (restarts) this.restart();
      const single = this.skeleton.physicsConstraints?.length
        ? Math.min(steps, MOST_PHYSICS_STEPS)
        : 0;
      if (steps > single) this.advance((steps - single) * STEP);
      for (let step = 0; step < single; step++) this.advance(STEP);
      if (skin !== null) {
        this.skeleton.setSkinByName(skin);
        this.skeleton.setSlotsToSetupPose();
      }
      if (animation !== null) this.state.setAnimation(0, animation, loops);
      if (!steps || skin !== null || animation !== null) this.advance(0);
      for (const slot of this.skeleton.drawOrder) {
        const attachment = slot.bone.active && slot.getAttachment();
        if (attachment instanceof spine.ClippingAttachment) {
          this.clipper.clipStart(slot, attachment);
          continue;
        }
        const shape = attachment && shapeOf(slot, attachment);
        if (shape) meshes.add({ ...this.clipped(shape), ...this.colors(slot, attachment) });
        this.clipper.clipEndWithSlot(slot);
      }
      this.clipper.clipEnd();
    }

    advance(seconds) {
      this.state.update(seconds);
      this.state.apply(this.skeleton);
      this.skeleton.update?.(seconds);
      this.skeleton.updateWorldTransform(spine.Physics?.update);
    }

    clipped({ positions, uvs, indices, texture }) {
      if (this.clipper.isClipping()) {
        const rest = [indices, indices.length, uvs, spine.Color.WHITE, spine.Color.WHITE, false];
        // Later runtimes find the number of vertices themselves.
        if (version() === "4.2") this.clipper.clipTriangles(positions, ...rest);
        else this.clipper.clipTriangles(positions, positions.length, ...rest);
        const cut = this.clipper.clippedVertices; // x, y, four of colour, u, v
        positions = cut.filter((_, at) => at % 8 < 2);
        uvs = cut.filter((_, at) => at % 8 > 5);
        indices = [...this.clipper.clippedTriangles];
      }
      for (let at = 1; at < positions.length; at += 2) positions[at] *= -1;
      return { positions, uvs, indices, texture };
    }

    colors(slot, attachment) {
      const level = (key) => this.skeleton.color[key] * slot.color[key] * attachment.color[key];
      const alpha = level("a"), rgb = ["r", "g", "b"];
      return {
        light: [...rgb.map((key) => alpha * level(key)), alpha],
        dark: rgb.map((key) => alpha * (slot.darkColor?.[key] ?? 0)),
        blend: slot.data.blendMode,
      };
    }
  }

  function shapeOf(slot, attachment) {
    let positions;
    if (attachment instanceof spine.RegionAttachment) {
      positions = new Float32Array(8);
      attachment.computeWorldVertices(version() < "4.1" ? slot.bone : slot, positions, 0, 2);
    } else if (attachment instanceof spine.MeshAttachment) {
      positions = new Float32Array(attachment.worldVerticesLength);
      attachment.computeWorldVertices(slot, 0, positions.length, positions, 0, 2);
    } else {
      return null;
    }
    // A sequence has just chosen its region, and other slots may choose again.
    const { region, triangles } = attachment, uvs = attachment.uvs.slice();
    const { index } = region.texture ?? region.page.texture;
    return { positions, uvs, indices: triangles ?? CORNERS, texture: index };
  }

  return {
    version,

    open(atlasText, pages, json) {
      const loader = new spine.AtlasAttachmentLoader(atlasOf(atlasText, pages));
      const data = json === null
        ? new spine.SkeletonBinary(loader).readSkeletonData(new Uint8Array(webgal.input))
        : new spine.SkeletonJson(loader).readSkeletonData(json);
      const model = new Model(data);
      // With no default skin a skeleton may show nothing, and so have no size.
      let bounds;
      for (const skin of [null, ...data.skins]) {
        const skeleton = new spine.Skeleton(data);
        const corner = new spine.Vector2(), size = new spine.Vector2();
        if (skin) skeleton.setSkin(skin);
        skeleton.updateWorldTransform(spine.Physics?.none);
        skeleton.getBounds(corner, size, []);
        bounds = [corner.x, -corner.y - size.y, corner.x + size.x, -corner.y];
        if (size.x > 0 && size.y > 0) break;
      }
      return {
        index: webgal.add(model),
        bounds,
        animations: data.animations.map(({ name, duration }) => [name, duration]),
        skins: data.skins.map((skin) => skin.name),
        hasPhysics: Boolean(data.physicsConstraints?.length),
      };
    },
  };
})();
