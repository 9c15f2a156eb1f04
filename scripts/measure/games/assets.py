"""A game with no scenes, but characters, skills and files for generated scenes to name."""

from measure.games.folder import DOLL, DOLL_IMAGES, GameFolder

CAST = ("yuki", "rin", "kai")
ASSETS = (
    *("background/hill.png", "background/room.png", "figure/cat.png", "figure/dog.png"),
    *("bgm/calm.ogg", "bgm/sad.ogg", "vocal/wind.ogg", "vocal/hello.ogg", "video/film.webm"),
)

# Between them they leave every part of a fight in the middle of something at a stop.
SKILLS = """
skill(1){
  section(400){
    storepos(0); charge(300,5,1,vector3(0,0,0),0,true); impact(350); animation(winter);
    timescale(100,0.5,200); lockframe(150,0,250,1,80,true,1,1,1); selfeffect(glow,900,head,0);
    params(0){ string(word,"雪"); int(n,3); }; playsound(0,a,s,900,"wind.ogg",false);
  };
  section(200){ animation(Walk){playmode(1,900);}; restorepos(200); sendstorymessage(9,done,n); };
  onmessage(hurry){ stopsection(400); };
};
skill(2){
  section(100){ emiteffect(orb,head,0,4,0){ transform(vector3(0,0,1),eular(-30,0,0)); }; };
  emitskill{ section(9){ track(chest); selfeffect(trail,0,chest); }; };
};
skill(3){
  section(9000){
    periodicallyimpact(0,0,0,0,false,9000,250); enablemoveagent(false); keeptarget(0,500);
    fadecolor(0,800,"","",color(1,1,1,1),color(0,-0.5,0,0));
  };
  onstop{ enablemoveagent(true); };
  hitskill{ section(40){ damage(20); }; };
};
skill(4){ section(500){ addshield(0); selecttarget(randenemy); useimpact(1); }; hitskill{}; };
skill(5){ section(700){ animation(Death); deadfinish(700); }; };
"""
SKILL_TABLE = [
    {"id": 1, "targetType": 1, "damage": 12, "cooldown": 800, "mp": 1},
    {"id": 2, "targetType": 3, "damage": 7.5, "impact": 3},
    {"id": 3, "type": 2, "duration": 1500, "damage": 2, "name": "Burn"},
    {"id": 4, "addshield": 5, "interruptPriority": 1},
    {"id": 5},
]


def game_with_assets(root):
    """Its pictures and sounds are empty files, so it is for playing with no screen."""
    game = GameFolder(root)
    for name in CAST:
        game.write(f"figure/{name}/figure.json", DOLL)
    for path in (*ASSETS, *(f"figure/{n}/{part}.png" for n in CAST for part in DOLL_IMAGES)):
        game.write(path, b"")
    game.write("skill/all.dsl", SKILLS)
    game.write("skill/skills.json", SKILL_TABLE)
    return game
