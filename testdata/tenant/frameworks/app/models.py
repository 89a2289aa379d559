from sqlmodel import SQLModel, Field


class Tenant(SQLModel, table=True):
    id: int = Field(primary_key=True)


class Hero(SQLModel, table=True):
    id: int = Field(primary_key=True)
    tenant_id: int = Field(foreign_key="tenant.id")
    name: str
    owner_id: int
    team_id: int = Field(foreign_key="team.id")


class Team(SQLModel, table=True):
    id: int = Field(primary_key=True)
    tenant_id: int = Field(foreign_key="tenant.id")


class HeroUpdate(SQLModel):
    id: int
