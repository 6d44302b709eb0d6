"""Invented datasets of several kinds, each a function from a random generator and a row's number to the row."""

import uuid
from datetime import UTC, datetime, timedelta

FIRST_NAMES = ["Ada", "Bruno", "Chidi", "Dagny", "Emre", "Farah"]
LAST_NAMES = ["Okafor", "Lindqvist", "Tanaka", "Moreau"]
START = datetime(2024, 1, 1, tzinfo=UTC)


def long_tail(random, values):
    return random.choices(values, [1 / (rank + 1) ** 2 for rank in range(len(values))])[0]


def customers(random, row):
    first, last = random.choice(FIRST_NAMES), random.choice(LAST_NAMES)
    return {
        "CustomerID": 1000 + row,
        "Name": f"{first} {last}",
        "contact": f"{first}.{last}{row}@mail.example".lower(),
        "Phone": f"+47{random.randrange(10**7, 10**8)}",
        "zip": f"{random.randrange(9999):04}",
        "city": long_tail(random, [f"Town {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]),
        "country": long_tail(random, ["NO", "SE", "DK", "DE", "FR", "PT", "JP", "BR", "NZ", "KE"]),
        "gender": random.choice(["female", "male"]),
        "date_of_birth": f"19{random.randrange(40, 99)}-0{random.randrange(1, 9)}-1{random.randrange(9)}",
        "account_manager": random.choice(FIRST_NAMES),
        "plan": random.choice(["free", "pro", "team"]),
        "newsletter": random.choice(["Y", "N"]),
        "signup_date": (START + timedelta(days=row // 3)).strftime("%d/%m/%Y"),
        "balance": round(random.gauss(500, 100) - row, 2),
        "notes": random.choice([None, "Asked for a call", "Prefers to be billed yearly, says the office"]),
    }


def readings(random, row):
    return {
        "sensor": f"s-{row // 100}",
        "ts": (START + timedelta(minutes=row)).isoformat(),
        "temperature": round(20 - row / 20 + random.random(), 1),
        "humidity": random.randrange(100),
        "lat": round(random.uniform(-60, 60), 4),
        "firmware": f"1.{row // 200}.0",
        "month": ["Jan", "Feb", "Mar", "Apr"][row // 250],
        "is_charging": random.randrange(2),
        "wind": random.choice(["NA", "3.5", "7.25", "11.0"]),
        "fault": long_tail(random, ["none", *("abcdefghijklmnopqrstuvwxyz")]),
    }


def events(random, row):
    return {
        "event_id": str(uuid.UUID(int=random.getrandbits(128))),
        "type": random.choice(["view", "click", "purchase"]),
        "occurred_at": (START + timedelta(seconds=row * 7)).isoformat(),
        "user": {"id": 9007199254740993000 + random.randrange(90), "name": random.choice(FIRST_NAMES)},
        "client": {"ip": f"10.0.{random.randrange(255)}.1", "os": random.choice(["android", "ios"])},
        "lines": [
            {"sku": f"K{random.randrange(5 + row)}", "quantity": random.randrange(1, 4), "price": 5 + row // 600 / 2}
            for _ in range(random.randrange(3))
        ],
        "seen_by": {f"{random.choice(FIRST_NAMES)}@mail.example": row},
        "payload": random.choice([1, "one", {"n": 1}]),
        **({"referrer": f"https://site.example/{row}"} if row % 3 else {}),
    }


def tickets(random, row):
    return {
        "ticket_no": f"T-{row:05}",
        "priority": random.choice(["P1", "P2", "P3"]),
        "status": random.choice(["open", "on hold", "closed"]),
        "handled": f"{random.choice(FIRST_NAMES)} {LAST_NAMES[0]}",
        "requester_id": random.randrange(10**5),
        "subject": random.choice(["Cannot log in", "Refund"]),
        "opened": (START + timedelta(hours=row * 5)).strftime("%m/%d/%Y %I:%M %p"),
        "minutes_spent": int(random.expovariate(1 / 30)),
        "rating": random.choice([None, 1, 2, 3, 4, 5]),
    }
