// What a Tank War entry is built against. The referee always uses its own copy.
#ifndef LAB7_H
#define LAB7_H

#include <cmath>
#include <string>

#define MAP_SIZE 20
#define EXTRA_SIZE 5

enum Tank { Tank_A, Tank_B };
enum Direction { D_Left, D_Up, D_Right, D_Down };
enum Move { M_Forward, M_Left, M_Right };
enum Turn { T_Cont, T_A_Win, T_B_Win, T_Draw };
enum Block { B_Blank, B_Bullet, B_Tank_A, B_Tank_B };

struct Map {
    Block block[MAP_SIZE + 2 * EXTRA_SIZE][MAP_SIZE + 2 * EXTRA_SIZE];  // by y + 5, then x + 5
    int border;                                                         // how far it has closed in
};

template <class B = int>
struct Vector2 {
    B x, y;

    Vector2(B across = 0, B down = 0) : x(across), y(down) {}

    Vector2 operator+(const Vector2 &other) const { return Vector2(x + other.x, y + other.y); }
    Vector2 operator-(const Vector2 &other) const { return Vector2(x - other.x, y - other.y); }
    Vector2 operator*(B factor) const { return Vector2(x * factor, y * factor); }
    Vector2 operator/(B divisor) const { return Vector2(x / divisor, y / divisor); }
    Vector2 operator+=(const Vector2 &other) { return *this = *this + other; }
    Vector2 operator-=(const Vector2 &other) { return *this = *this - other; }
    Vector2 operator*=(B factor) { return *this = *this * factor; }
    Vector2 operator/=(B divisor) { return *this = *this / divisor; }
    bool operator==(const Vector2 &other) const { return x == other.x && y == other.y; }

    double length() const { return std::sqrt(static_cast<double>(x) * x + static_cast<double>(y) * y); }
};

// The rules. In a match, the entry's own tank is always Tank_A.
class Game {
public:
    virtual void initialize(int xA, int yA, int xB, int yB, Direction headingA, Direction headingB) = 0;
    // Notes a tank's move in the coming turn.
    virtual void move(Tank tank, Move move) = 0;
    // Plays that turn.
    virtual Turn turn() = 0;
    virtual std::string draw() const = 0;

    // Task 1 is marked through these.
    virtual Map getMap() const { return Map(); }
    virtual void addBullet(const Vector2<> &, Direction) {}
    virtual void setBorder(int) {}
};

// The player.
class Brain {
public:
    // Is called after the game's.
    virtual void initialize() = 0;
    virtual Move judge() = 0;
};

// The entry defines these.
Game *getMyGame();
Brain *getMyBrain();

#endif
