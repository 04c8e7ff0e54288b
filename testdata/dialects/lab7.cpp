// A whole entry, with the habits of real ones. Tests change its constants.
#include <iostream>
#include <vector>

#include "lab7.h"

using namespace std;

const int DAMAGE = 2, SHRINK_EVERY = 16, MARGIN = 5;

bool operator!=(const Vector2<> &a, const Vector2<> &b) { return !(a == b); }

struct Bullet {
    Vector2<> at;
    int heading;
};

const Vector2<> STEP[] = {{-1, 0}, {0, -1}, {1, 0}, {0, 1}};

class MyGame : public Game {
public:
    Bullet tanks[2];
    int lives[2] = {5, 5}, turns = 0, border = 0;
    vector<Bullet> bullets;

    static bool inside(Vector2<> at, int b) { return min(at.x, at.y) >= b && max(at.x, at.y) < MAP_SIZE - b; }
    static int turned(int heading, Move m) { return (heading + (m == M_Forward ? 0 : m == M_Left ? 3 : 1)) % 4; }

    void initialize(int x1, int y1, int x2, int y2, Direction d1, Direction d2) override {
        tanks[0] = {{x1, y1}, d1};
        tanks[1] = {{x2, y2}, d2};
    }
    void move(Tank t, Move m) override { tanks[t].heading = turned(tanks[t].heading, m); }
    void addBullet(const Vector2<> &at, Direction d) override { bullets.push_back({at, d}); }
    void setBorder(int b) override { border = b; }
    string draw() const override { return ""; }

    bool hits(Bullet &b) {
        for (int cell = 0; cell < 3; cell++) {
            if (cell > 0) b.at += STEP[b.heading];
            for (int t = 0; t < 2; t++) {
                if (tanks[t].at != b.at) continue;
                lives[t] -= DAMAGE;
                return true;
            }
        }
        return false;
    }

    Turn turn() override {
        for (auto &t : tanks) t.at += STEP[t.heading];
        if (++turns % 3 == 1) {
            for (auto &t : tanks) bullets.push_back({t.at + STEP[t.heading], t.heading});
        }
        if (tanks[0].at == tanks[1].at) return lives[0] == lives[1] ? T_Draw : lives[0] > lives[1] ? T_A_Win : T_B_Win;
        if (turns % SHRINK_EVERY == 0) border++;
        vector<Bullet> flying;
        for (auto b : bullets) {
            if (!hits(b) && inside(b.at, border - MARGIN)) flying.push_back(b);
        }
        bullets = flying;
        for (int t = 0; t < 2; t++) lives[t] -= !inside(tanks[t].at, border);
        return lives[0] <= 0 ? (lives[1] <= 0 ? T_Draw : T_B_Win) : lives[1] <= 0 ? T_A_Win : T_Cont;
    }

    Map getMap() const override {
        Map map = {};
        map.border = border;
        for (auto &b : bullets) map.block[b.at.y + 5][b.at.x + 5] = B_Bullet;
        for (int t = 0; t < 2; t++) map.block[tanks[t].at.y + 5][tanks[t].at.x + 5] = t ? B_Tank_B : B_Tank_A;
        return map;
    }
};

class MyBrain : public Brain {
    MyGame *game;

    double offCentre(Move m) {
        auto at = game->tanks[0].at + STEP[MyGame::turned(game->tanks[0].heading, m)];
        return (at * 2 - Vector2<>(19, 19)).length();
    }

public:
    void initialize() override { game = dynamic_cast<MyGame *>(getMyGame()); }
    Move judge() override {
        Move best = M_Forward;
        for (Move m : {M_Left, M_Right}) best = offCentre(m) < offCentre(best) ? m : best;
        return best;  // the move
    }
};

static MyGame myGame;
static MyBrain myBrain;

Game *getMyGame() { return &myGame; }
Brain *getMyBrain() { return &myBrain; }
