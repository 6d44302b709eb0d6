"""Short ways to write the contracts that tests need. Parts are YAML in flow style."""


def odcs(*properties, dataset="", top="", version="3.1.0", name="data"):
    """One dataset, with each property on its own line from line 9."""
    listed = "".join(f"      - {{{entry}}}\n" for entry in properties)
    return (
        f"apiVersion: v{version}\nkind: DataContract\nid: test\nversion: 1.0.0\nstatus: active\n"
        f"schema:\n  - name: {name}\n    properties:\n{listed}    {dataset}\n{top}\n"
    )


def dcs(*fields, model="", top=""):
    listed = "".join(f"      {entry}\n" for entry in fields)
    return (
        "dataContractSpecification: 1.2.1\nid: test\ninfo: {title: test, version: 1.0.0}\n"
        f"models:\n  data:\n    fields:\n{listed}    {model}\n{top}\n"
    )


def soda(*columns, checks="", top="", name="data"):
    listed = "".join(f"  - {{{entry}}}\n" for entry in columns)
    return f"dataset: local/main/{name}\ncolumns:\n{listed}{'checks: [' + checks + ']' if checks else ''}\n{top}\n"
