// What both sides share. All of these run on the one who is hit.

// A snowball in the face. The damage comes from the skill that threw it.
skill(1) {
  section(420) {
    animation("Hit") { speed(1.2); };
    animation("ouch");
    damage();
    selfeffect(splat, 420, "head", 0, false);
    playsound(0, "hit", "self", 0, "splat", false) { audiogroup("splot"); };   // either of the two
  };
};

// Something heavier, with a hit-stop.
skill(2) {
  section(500) {
    animation("Hit");
    animation("ouch");
    damage();
    selfeffect(splat, 420, "chest", 0, false) {
      transform(vector3(0,0,0.3), eular(0,0,0), vector3(2,2,2));
    };
    playsound(0, "hit", "self", 0, "flump", false);
    lockframe(40, 0, 100, 1, 0, true);
  };
};

// The end of the duel, in slow motion: up, over, and head first into a drift.
// Each fighter has a row for it, whose "resources" say which picture "sunk" is, and whose
// "params" give the number "spin".
skill(9) {
  section(700) {
    timescale(0, 0.25, 450);
    playsound(0, "fall", "self", 0, "swoon", false);
    animation("ouch");
    rotate(0, 700, vector3(0,0,spin));
    curvemove(0, 0.7, 0,8,-0.6, 0,-23,0);
  };
  section(60) {
    playsound(0, "land", "self", 0, "flump", false);
    // Of two effects, the later is in front, and these run from the bottom up.
    sceneeffect(splat, 420, vector3(0,1,0), 0, eular(0,0,0), vector3(2.4,2.4,2.4));
    sceneeffect(sunk, 600000, vector3(0,0.6,0));
    fadecolor(0, 60, "", "", color(1,1,1,1), color(0,0,0,-40));
    deadfinish(60);
  };
};
