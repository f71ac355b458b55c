"""Reviews of an imaginary hotel. They are model-written and model-labelled: no guest wrote them.

They were written to repeat the words of their topic, so they cluster more neatly than real reviews do.
"""

# The topic, whether the guest was pleased, and the text.
REVIEWS = (
    ("breakfast", True, "Lovely breakfast, with fresh eggs and hot coffee."),
    ("breakfast", True, "The coffee at breakfast was excellent."),
    ("breakfast", True, "Great breakfast: warm toast and good eggs."),
    ("breakfast", True, "Good coffee, fresh toast, a wonderful breakfast."),
    ("breakfast", False, "Awful breakfast, with cold eggs and weak coffee."),
    ("breakfast", False, "The coffee at breakfast was terrible."),
    ("breakfast", False, "Poor breakfast: burnt toast and bad eggs."),
    ("breakfast", False, "Cold toast, bitter coffee, a dreadful breakfast."),
    ("room", True, "A lovely quiet room with a soft bed."),
    ("room", True, "The bed was excellent and the room was clean."),
    ("room", True, "Great shower, and a big clean room."),
    ("room", True, "Our room had a wonderful bed and a good shower."),
    ("room", False, "An awful noisy room with a hard bed."),
    ("room", False, "The bed was terrible and the room was dirty."),
    ("room", False, "Poor shower, and a tiny dirty room."),
    ("room", False, "Our room had a dreadful bed and a bad shower."),
    ("staff", True, "Lovely, friendly staff at reception."),
    ("staff", True, "Excellent service from helpful staff."),
    ("staff", True, "The reception staff gave great service."),
    ("staff", True, "Wonderful manager and friendly staff."),
    ("staff", False, "Awful, rude staff at reception."),
    ("staff", False, "Terrible service from slow staff."),
    ("staff", False, "The reception staff gave poor service."),
    ("staff", False, "Dreadful manager and rude staff."),
)
