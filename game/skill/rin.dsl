// Rin's moves, and those of her snowman.

// Three bullets, each on an arc of its own.
skill(21) {
  section(1000) {
    animation("Attack") { speed(1.6); };
    animation("fierce");
    animation("Attack", 300) { speed(1.6); };
    animation("Attack", 600) { speed(1.6); };
    emiteffect(snowball, "hand", 1, 11, 140) { transform(vector3(0,0,0), eular(-55,0,0)); };
    emiteffect(snowball, "hand", 1, 13, 440) { transform(vector3(0,0,0), eular(-35,0,0)); };
    emiteffect(snowball, "hand", 1, 16, 740) { transform(vector3(0,0,0), eular(-12,0,0)); };
    playsound(100, "first", "self", 0, "whoosh", false);
    playsound(400, "second", "self", 0, "whoosh", false);
    playsound(700, "third", "self", 0, "whoosh", false);
  };
  emitskill { section(50) { track("head"); }; };
};

// She rings her bell, slides in like a tram, and somersaults home.
skill(22) {
  section(600) {
    storepos();
    playsound(0, "bell", "self", 0, "ding", false);
    animation("jump-twice");
    animation("fierce");
  };
  section(340) {
    playsound(0, "slide", "self", 0, "whoosh", false);
    rotate(0, 100, vector3(0,0,160));      // degrees a second, so she leans back by 16
    charge(340, 0, 1, vector3(0,0,-1.3)) { keyframe(0, 0, 0, 0); keyframe(1, 1, 2, 2); };
    selfeffect(splat, 420, "feet", 0, false);         // "false" leaves it where it appeared
    selfeffect(splat, 420, "feet", 200, false);
    impact(340);
  };
  section(140) {};                          // a pause is hit-stop too
  section(640) {
    rotate(0, 640, vector3(0,0,537.5));
    curvemove(0, 0.64, 0,9.6,-9.77, 0,-30,0);
    restorepos(640);
  };
};

// Two rows share this timeline, with different damage.
skill(23) {
  section(900) {
    animation("Walk");
    animation("fierce");
    playsound(300, "roll", "self", 0, "rumble", false);
    sendgfxmessage(600, "bg-main", "tremble");
    selfeffect(boulder, 0, "feet") { transform(vector3(0,1.1,1.5), eular(0,0,0), vector3(-1,1,1)); };
  };
  section(500) {
    stopeffect();
    animation("Attack", 0, 0.3);
    emiteffect(boulder, "feet", 1, 7, 0) { transform(vector3(0,1.1,1.5)); };
  };
  emitskill {
    section(50) {
      rotate(0, 2000, vector3(0,0,-420));   // once it is under way, this turns the bullet
      track("chest");
    };
  };
};

// A birth skill: the snowman drops in. Nothing can hurt him until bornfinish.
skill(31) {
  section(400) {
    curvemove(0, 0.4, 0,0,0, 0,-75,0);
    transform(0, "", vector3(0,6,0), eular(0,0,0), "RelativeSelf", false);
  };
  section(500) {
    enablemoveagent(true);                  // this also sets him on the ground
    animation("nod");
    playsound(0, "land", "self", 0, "flump", false);
    selfeffect(splat, 420, "") { transform(vector3(0,0.2,0), eular(0,0,0), vector3(1.7,0.9,1)); };
    bornfinish(250);
  };
};

skill(32) {
  section(500) {
    animation("Attack");
    emiteffect(snowball, "head", 1, 9, 220) { transform(vector3(0,0,0), eular(-60,0,0)); };
  };
  emitskill { section(50) { track("head"); }; };
};

// A death skill: he slumps, and leaves a heap.
skill(39) {
  section(450) {
    rotate(0, 450, vector3(150,0,0));       // pitch squashes a figure
    curvemove(0, 0.45, 0,0,0, 0,-6,0);
    sceneeffect(heap, 600000, vector3(0,0.9,0), 350, eular(0,0,0), vector3(0.7,0.7,0.7));
    deadfinish(450);
  };
};
